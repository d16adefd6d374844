/* The protocol: each message's fields in wire order, with their ranges. Fields may be added only
 * at the end of a message or record, and must mean "as before" when they are zero or empty. */
#include "proto/message_table.h"

#include "proto/frame.h"

/* clang-format off */

/* Each of these describes a member of the struct that OWNER names at that point. */
#define MEMBER(member) (((OWNER *)0)->member)
#define AT(member, type) #member, type, offsetof(OWNER, member), sizeof MEMBER(member)
#define NUMBER(member, min, max) {AT(member, WIRE_NUMBER), min, max}
#define COUNT(member) NUMBER(member, 0, INT32_MAX)
#define ID(member) NUMBER(member, 0, INT64_MAX)
#define SEED(member) {AT(member, WIRE_NUMBER), 0, INT64_MAX, .is_quoted = true}
#define SIGNED(member) NUMBER(member, -VIEW_VALUE_MAX, VIEW_VALUE_MAX)
#define UNSIGNED(member) NUMBER(member, 0, VIEW_VALUE_MAX)
#define SEAT(member) NUMBER(member, 0, SEATS_MAX - 1)
#define SEAT_SET(member) NUMBER(member, 0, (1 << SEATS_MAX) - 1)
#define SEAT_OR_NONE(member) NUMBER(member, SEAT_NONE, SEATS_MAX - 1)
#define PAGE(member) {AT(member, WIRE_NUMBER), 0, 1000000, .key = "page"}
#define DELAY(member) NUMBER(member, 0, DELAY_MAX_MS)
#define FLAG(member) {AT(member, WIRE_FLAG)}
#define TEXT(member) {AT(member, WIRE_TEXT)}
#define TEXT_AS(json_key, member) {AT(member, WIRE_TEXT), .key = (json_key)}
#define RAW_TEXT(member, max) {AT(member, WIRE_RAW_TEXT), 0, max}
#define BINARY(member, max) {AT(member, WIRE_BINARY), 0, max}
#define RECORD(member, fields) {AT(member, WIRE_RECORD), 0, 0, fields}

/* A LIST has a count beside it. A NAMED_LIST ends at its first empty name. A NAMED_LIST_PART is one
 * of the two pieces of a list that has outgrown its place in version 1.0. */
#define ITEMS(member, item, count_offset) \
    {#member, WIRE_LIST, offsetof(OWNER, member), sizeof MEMBER(member)[0], \
     0, COUNT_OF(MEMBER(member)), item, count_offset}
#define LIST(member, item, count) ITEMS(member, item, offsetof(OWNER, count))
#define NAMED_LIST(member, item) ITEMS(member, item, ENDS_AT_EMPTY_NAME)
#define NAMED_LIST_PART(member, item, first, end) \
    {#member, WIRE_LIST, offsetof(OWNER, member) + (first) * sizeof MEMBER(member)[0], \
     sizeof MEMBER(member)[0], 0, (end) - (first), item, ENDS_AT_EMPTY_NAME, \
     (first) > 0 ? "later_" #member : #member}

/* FIELDS makes the fields of a message, and ITEM declares the record that a list is made of. */
#define FIELDS(...) (const struct wire_field[]){__VA_ARGS__, {NULL, WIRE_END}}
#define ITEM(name, ...) \
    static const struct wire_field name[] = \
        {{#name, WIRE_RECORD, 0, sizeof(OWNER), 0, 0, FIELDS(__VA_ARGS__)}}

enum { RAW_NAME_MAX = 1024, SECRET_MAX = 64 };

static const struct wire_field word[] = {{"word", WIRE_TEXT, 0, WORD_SIZE}};
static const struct wire_field full_name[] = {{"name", WIRE_TEXT, 0, NAME_SIZE}};
static const struct wire_field delay[] = {{"delay", WIRE_NUMBER, 0, sizeof(int), 0, DELAY_MAX_MS}};
static const struct wire_field nothing[] = {{NULL, WIRE_END}};

#define OWNER struct setting
ITEM(setting, RAW_TEXT(key, RAW_NAME_MAX), RAW_TEXT(value, FRAME_TO_SERVER_MAX));
#undef OWNER
#define SETTINGS(items, count) \
    {#items, WIRE_LIST, offsetof(OWNER, items), sizeof MEMBER(items)[0], \
     0, COUNT_OF(MEMBER(items)), setting, offsetof(OWNER, count), "settings"}

#define OWNER struct field
ITEM(field, TEXT(name), NUMBER(format, 0, 127), NUMBER(kinds, 0, INT32_MAX));
#undef OWNER

#define OWNER struct schema
static const struct wire_field schema[] = {
    TEXT(game), NUMBER(pace, PACE_TURNS, PACE_FREE), NAMED_LIST(sides, word),
    NAMED_LIST(kinds, word),
    NAMED_LIST_PART(entity_fields, field, 0, SCHEMA_FIRST_ENTITY_FIELDS), TEXT(bodies),
    NAMED_LIST_PART(seat_fields, field, 0, SCHEMA_FIRST_SEAT_FIELDS),
    NAMED_LIST(info, field), NAMED_LIST(events, word),
    NAMED_LIST_PART(columns, field, 0, SCHEMA_FIRST_COLUMNS),
    NAMED_LIST_PART(seat_fields, field, SCHEMA_FIRST_SEAT_FIELDS, SCHEMA_SEAT_FIELDS_MAX),
    NAMED_LIST_PART(entity_fields, field, SCHEMA_FIRST_ENTITY_FIELDS, SCHEMA_ENTITY_FIELDS_MAX),
    NAMED_LIST_PART(columns, field, SCHEMA_FIRST_COLUMNS, SCHEMA_COLUMNS_MAX),
    NUMBER(first_later_column, 0, SCHEMA_FIRST_COLUMNS),
    {NULL, WIRE_END}};
#undef OWNER

#define OWNER struct player
ITEM(player, TEXT(name), FLAG(connected), FLAG(bot), FLAG(stand_in), FLAG(open), FLAG(voted),
     COUNT(wins), NUMBER(rating, -100000, 100000), NUMBER(rating_change, -100000, 100000));
#undef OWNER

#define OWNER struct room_summary
ITEM(room_summary, TEXT(name), TEXT(game), NUMBER(phase, PHASE_WAITING, PHASE_OVER),
     NUMBER(seat_count, 0, SEATS_MAX), NUMBER(open_seats, 0, SEATS_MAX), COUNT(watchers),
     FLAG(locked), TEXT(variant));
#undef OWNER

#define OWNER struct score
ITEM(score, TEXT(name), SEAT(extra_seat), COUNT(played), COUNT(wins), COUNT(series_wins));
#undef OWNER

#define OWNER struct party_state
static const struct wire_field party[] = {
    FLAG(is_known), TEXT(owner), TEXT(settings), FLAG(wants_end), COUNT(first_to),
    LIST(scores, score, score_count), NAMED_LIST(queue, full_name), SEAT_SET(leaving_seats),
    {NULL, WIRE_END}};
#undef OWNER

#define OWNER struct person
ITEM(person, TEXT(name), TEXT(room), FLAG(seated));
#undef OWNER

#define OWNER struct option_spec
ITEM(option, TEXT(name), NUMBER(type, OPTION_NUMBER, OPTION_MAP), SIGNED(min), SIGNED(max),
     {AT(default_value, WIRE_NUMBER), -VIEW_VALUE_MAX, VIEW_VALUE_MAX, .key = "default"},
     TEXT(help), FLAG(keeps_ranking));
#undef OWNER

#define OWNER struct preset
ITEM(preset, TEXT(name), TEXT(help), TEXT(settings));
#undef OWNER

#define OWNER struct record_summary
ITEM(record_summary, ID(id), TEXT(name), TEXT(game), UNSIGNED(time), UNSIGNED(turn),
     TEXT(players), TEXT(result));
#undef OWNER

#define OWNER struct ranking_row
ITEM(ranking_row, TEXT(name), FLAG(bot), SIGNED(value), SIGNED(extra), UNSIGNED(played),
     UNSIGNED(won));
#undef OWNER

#define OWNER struct room_level
static const struct wire_field room_level[] = {
    NUMBER(number, 0, LEVELS_MAX), NUMBER(count, 0, LEVELS_MAX), TEXT(title), TEXT(lesson),
    NUMBER(par, 0, 1000000), NUMBER(stars, 0, STARS_MAX), NUMBER(proposed, 0, LEVELS_MAX),
    {NULL, WIRE_END}};
#undef OWNER

#define OWNER struct room_daily
static const struct wire_field room_daily[] = {
    NUMBER(day, 0, DAY_MAX), COUNT(place), COUNT(winners), {NULL, WIRE_END}};
#undef OWNER

#define OWNER struct daily_table
static const struct wire_field daily_table[] = {
    NUMBER(day, 0, DAY_MAX), NUMBER(recent_day, 0, DAY_MAX), TEXT(settings), FLAG(is_over),
    SEED(seed), {NULL, WIRE_END}};
#undef OWNER

#define OWNER struct level_summary
ITEM(level_summary, TEXT(title), TEXT(lesson), NUMBER(par, 0, 1000000), NUMBER(stars, 0, STARS_MAX),
     UNSIGNED(turns));
#undef OWNER

#define OWNER struct saved_seat
ITEM(saved_seat, TEXT(name), TEXT(strategy), BINARY(token_hash, SECRET_MAX), FLAG(guest), FLAG(bot),
     COUNT(wins), TEXT(entrant), FLAG(entrant_bot), NUMBER(left_order, 0, SEATS_MAX),
     FLAG(closed), COUNT(pauses));
#undef OWNER

#define OWNER struct message
#define OPERATIONS {AT(changes.operations, WIRE_OPERATIONS)}
#define RECORDS FIELDS(PAGE(records.page.number), COUNT(records.page.total), \
                       LIST(records.items, record_summary, records.page.count), \
                       LIST(records.owners, full_name, records.owner_count))

const struct wire_message message_table[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_HELLO] = {"hello", FIELDS(NUMBER(version, 1, INT32_MAX))},
    [MESSAGE_LOGIN] = {"login", FIELDS(
        RAW_TEXT(login.name, RAW_NAME_MAX), BINARY(login.secret, SECRET_MAX),
        BINARY(login.token, SECRET_MAX), RAW_TEXT(login.password, PASSWORD_MAX),
        FLAG(login.exact), FLAG(login.bot), FLAG(login.knows_variants), FLAG(login.knows_parties))},
    [MESSAGE_JOIN] = {"join", FIELDS(
        RAW_TEXT(join.room, RAW_NAME_MAX), FLAG(join.watch), TEXT(join.side),
        NUMBER(join.mode, JOIN_OR_CREATE, JOIN_QUICK), RAW_TEXT(join.password, PASSWORD_MAX),
        TEXT(join.game), SETTINGS(join.settings.items, join.settings.count), FLAG(join.has_seed),
        SEED(join.seed), NUMBER(join.seats, 0, SEATS_MAX), TEXT(join.bots),
        TEXT(join.settings.map_file))},
    [MESSAGE_MOVE] = {"move", FIELDS(
        SEAT(move.seat), NUMBER(move.direction, DIRECTION_UP, DIRECTION_LEFT),
        UNSIGNED(move.step), UNSIGNED(move.turn), COUNT(move.serial))},
    [MESSAGE_LEAVE] = {"leave", nothing},
    [MESSAGE_SIT] = {"sit", FIELDS(SEAT_OR_NONE(seat))},
    [MESSAGE_STAND] = {"stand", nothing},
    [MESSAGE_ADD_BOT] = {"add_bot", FIELDS(SEAT_OR_NONE(add_bot.seat), TEXT(add_bot.strategy))},
    [MESSAGE_CHAT] = {"chat", FIELDS(TEXT_AS("text", chat))},
    [MESSAGE_PAUSE] = {"pause", FIELDS(FLAG(yes))},
    [MESSAGE_VOTE] = {"vote", FIELDS(FLAG(yes), UNSIGNED(in_match))},
    [MESSAGE_COMMAND] = {"command", FIELDS(
        TEXT(command.name), SIGNED(command.value), SEAT_OR_NONE(command.seat))},
    [MESSAGE_HINT] = {"hint", FIELDS(FLAG(yes))},
    [MESSAGE_LIST_ROOMS] = {"list_rooms", FIELDS(NUMBER(page, -1, 1000000))},
    [MESSAGE_LIST_GAMES] = {"list_games", nothing},
    [MESSAGE_CHECK] = {"check", FIELDS(
        COUNT(check.ticket), TEXT(check.game),
        SETTINGS(check.settings.items, check.settings.count))},
    [MESSAGE_SAVE] = {"save", FIELDS(RAW_TEXT(save.name, RAW_NAME_MAX), FLAG(save.overwrite))},
    [MESSAGE_LOAD] = {"load", FIELDS(ID(id))},
    [MESSAGE_DELETE_SAVE] = {"delete_save", FIELDS(ID(id))},
    [MESSAGE_LIST_SAVES] = {"list_saves", FIELDS(PAGE(page))},
    [MESSAGE_LIST_REPLAYS] = {"list_replays", FIELDS(PAGE(page))},
    [MESSAGE_GET_REPLAY] = {"get_replay", FIELDS(ID(get_replay.id), COUNT(get_replay.offset))},
    [MESSAGE_LIST_RANKINGS] = {"list_rankings", FIELDS(
        TEXT(list_rankings.game), NUMBER(list_rankings.table, 0, TABLE_COUNT - 1),
        PAGE(list_rankings.page), NUMBER(list_rankings.recent_day, 0, DAY_MAX))},
    [MESSAGE_UNDO] = {"undo", nothing},
    [MESSAGE_LIST_LEVELS] = {"list_levels", FIELDS(TEXT_AS("game", list_levels))},
    [MESSAGE_VOTE_LEVEL] = {"vote_level", FIELDS(COUNT(level))},
    [MESSAGE_PROBE] = {"probe", FIELDS(DELAY(probe.delay_ms), DELAY(probe.lag_ms))},
    [MESSAGE_LADDER] = {"ladder", FIELDS(TEXT_AS("name", ladder))},
    [MESSAGE_LIST_PEOPLE] = {"list_people", FIELDS(NUMBER(page, -1, 1000000))},
    [MESSAGE_INVITE] = {"invite", FIELDS(
        {AT(invitee, WIRE_RAW_TEXT), 0, RAW_NAME_MAX, .key = "name"})},
    [MESSAGE_QUEUE] = {"queue", FIELDS(FLAG(yes))},
    [MESSAGE_END_MATCH] = {"end_match", FIELDS(FLAG(yes))},
    [MESSAGE_CHANGE_GAME] = {"change_game", FIELDS(
        TEXT(change_game.game), SETTINGS(change_game.settings.items, change_game.settings.count),
        TEXT(change_game.bots), TEXT(change_game.settings.map_file))},

    [MESSAGE_PING] = {"ping", nothing},
    [MESSAGE_PONG] = {"pong", nothing},

    [MESSAGE_GREETING] = {"greeting", FIELDS(
        NUMBER(greeting.version, 1, INT32_MAX), BINARY(greeting.server_id, SERVER_ID_SIZE),
        FLAG(greeting.needs_password), NUMBER(greeting.heartbeat_ms, 100, 3600000),
        FLAG(greeting.keeps_time), FLAG(greeting.knows_levels), FLAG(greeting.serves_web),
        TEXT(greeting.web_url))},
    [MESSAGE_WELCOME] = {"welcome", FIELDS(
        TEXT(welcome.name), BINARY(welcome.token, SECRET_MAX), FLAG(welcome.guest),
        TEXT(welcome.room))},
    [MESSAGE_GOODBYE] = {"goodbye", FIELDS(NUMBER(refusal.cause, 0, 127), TEXT(refusal.text))},
    [MESSAGE_REFUSED] = {"refused", FIELDS(
        NUMBER(refusal.cause, 0, 127), TEXT(refusal.text), COUNT(refusal.request))},
    [MESSAGE_NOTICE] = {"notice", FIELDS(TEXT(notice.text), FLAG(notice.warning))},
    [MESSAGE_ENTERED] = {"entered", FIELDS(
        TEXT(entered.room), RECORD(entered.schema, schema), FLAG(entered.locked))},
    [MESSAGE_SEATED] = {"seated", FIELDS(SEAT_SET(seats))},
    [MESSAGE_ROOM] = {"room", FIELDS(
        UNSIGNED(room.match), NUMBER(room.phase, PHASE_WAITING, PHASE_OVER),
        LIST(room.players, player, room.seat_count), COUNT(room.watchers), FLAG(room.ranked),
        NUMBER(room.interval_ms, 0, INTERVAL_MAX_MS), COUNT(room.move_clock_ms),
        COUNT(room.wait_ms), FLAG(room.counting_down), SEAT_OR_NONE(room.paused_by),
        SEAT_SET(room.exempt_seats), FLAG(room.cut_off),
        FLAG(room.allows_undo), RECORD(room.level, room_level),
        LIST(room.delays_ms, delay, room.delay_count),
        RECORD(room.daily, room_daily),
        NUMBER(room.bot_time_ms, 0, BOT_TIME_MAX_MS), SEAT_SET(room.unready_seats),
        RECORD(room.party, party))},
    [MESSAGE_SNAPSHOT] = {"snapshot", FIELDS(
        UNSIGNED(changes.step), OPERATIONS, NUMBER(changes.width, 1, VIEW_SIDE_MAX),
        NUMBER(changes.height, 1, VIEW_SIDE_MAX), NUMBER(changes.seat_count, 0, SEATS_MAX),
        NUMBER(changes.info_count, 0, SCHEMA_INFO_MAX),
        NUMBER(changes.history_columns, 0, SCHEMA_FIRST_COLUMNS),
        NUMBER(changes.row_length, 0, SCHEMA_COLUMNS_MAX))},
    [MESSAGE_DIFF] = {"diff", FIELDS(UNSIGNED(changes.step), OPERATIONS)},
    [MESSAGE_LEFT] = {"left", nothing},
    [MESSAGE_SAID] = {"said", FIELDS(TEXT(said.name), TEXT(said.text), SEAT_OR_NONE(said.seat))},
    [MESSAGE_HINTED] = {"hinted", FIELDS(
        UNSIGNED(hinted.step), NUMBER(hinted.direction, DIRECTION_UP, DIRECTION_LEFT))},
    [MESSAGE_ROOMS] = {"rooms", FIELDS(
        PAGE(rooms.page.number), COUNT(rooms.page.total),
        LIST(rooms.items, room_summary, rooms.page.count))},
    [MESSAGE_GAME] = {"game", FIELDS(
        NUMBER(game.index, 0, 127), NUMBER(game.game_count, 1, 128), TEXT(game.name),
        TEXT(game.title), TEXT(game.summary), NUMBER(game.pace, PACE_TURNS, PACE_FREE),
        LIST(game.options, option, game.option_count),
        LIST(game.presets, preset, game.preset_count), NAMED_LIST(game.maps, word),
        NAMED_LIST(game.strategies, word), COUNT(game.tables),
        NAMED_LIST(game.ladders, word))},
    [MESSAGE_CHECKED] = {"checked", FIELDS(COUNT(checked.ticket), TEXT(checked.problem))},
    [MESSAGE_SAVED] = {"saved", FIELDS(TEXT_AS("name", saved))},
    [MESSAGE_SAVES] = {"saves", RECORDS},
    [MESSAGE_REPLAYS] = {"replays", RECORDS},
    [MESSAGE_REPLAY_PIECE] = {"replay_piece", FIELDS(
        ID(piece.id), COUNT(piece.offset), COUNT(piece.total),
        BINARY(piece.data, REPLAY_PIECE_MAX))},
    [MESSAGE_RANKINGS] = {"rankings", FIELDS(
        TEXT(rankings.game), NUMBER(rankings.table, 0, TABLE_COUNT - 1),
        PAGE(rankings.page.number), COUNT(rankings.page.total),
        LIST(rankings.items, ranking_row, rankings.page.count),
        RECORD(rankings.daily, daily_table))},
    [MESSAGE_LEVELS] = {"levels", FIELDS(
        TEXT(levels.game), TEXT(levels.option), LIST(levels.items, level_summary, levels.count))},
    [MESSAGE_CLOCK] = {"clock", FIELDS(
        UNSIGNED(clock.heard_at), UNSIGNED(clock.sent_at), UNSIGNED(clock.turn),
        UNSIGNED(clock.due_at), DELAY(clock.level_ms))},
    [MESSAGE_TAKEN] = {"taken", FIELDS(COUNT(taken.serial), FLAG(taken.dropped))},
    [MESSAGE_PEOPLE] = {"people", FIELDS(
        PAGE(people.page.number), COUNT(people.page.total),
        LIST(people.items, person, people.page.count))},
    [MESSAGE_INVITED] = {"invited", FIELDS(
        TEXT(invited.from), TEXT(invited.room), TEXT(invited.game), FLAG(invited.is_save))},

    [MESSAGE_REPLAY_START] = {"replay_start", FIELDS(
        NUMBER(start.version, 1, INT32_MAX), RECORD(start.schema, schema),
        SETTINGS(start.settings.items, start.settings.count), SEED(start.seed),
        BINARY(start.state, FRAME_TO_CLIENT_MAX), LIST(start.players, player, start.seat_count),
        NUMBER(start.interval_ms, 0, INTERVAL_MAX_MS), UNSIGNED(start.time))},
    [MESSAGE_REPLAY_INTENT] = {"replay_intent", FIELDS(
        SEAT_OR_NONE(intent.seat), NUMBER(intent.action, 0, 127), SIGNED(intent.value))},
    [MESSAGE_REPLAY_ADVANCE] = {"replay_advance", FIELDS(NUMBER(advances, 1, 1000000))},
    [MESSAGE_REPLAY_STOP] = {"replay_stop", FIELDS(
        NUMBER(stop.outcome, OUTCOME_WON, OUTCOME_STOPPED), SEAT_OR_NONE(stop.winner),
        TEXT(stop.reason))},
    [MESSAGE_REPLAY_END] = {"replay_end", nothing},
    [MESSAGE_SAVED_ROOM] = {"saved_room", FIELDS(
        TEXT(saved_room.name), TEXT(saved_room.game),
        SETTINGS(saved_room.settings.items, saved_room.settings.count),
        LIST(saved_room.seats, saved_seat, saved_room.seat_count),
        BINARY(saved_room.password_hash, SECRET_MAX), FLAG(saved_room.ranked),
        FLAG(saved_room.has_seed), SEED(saved_room.seed),
        NUMBER(saved_room.interval_ms, 0, INTERVAL_MAX_MS), FLAG(saved_room.paused),
        SEAT(saved_room.paused_by), NUMBER(saved_room.stars_forgone, 0, STARS_MAX),
        NUMBER(saved_room.day, 0, DAY_MAX), TEXT(saved_room.address), TEXT(saved_room.ladder_table),
        LIST(saved_room.scores, score, saved_room.score_count))},
    [MESSAGE_REPLAY_UNDO] = {"replay_undo", FIELDS(BINARY(earlier_state, FRAME_TO_CLIENT_MAX))},
    [MESSAGE_REPLAY_ANSWER] = {"replay_answer", FIELDS(
        SEAT(answer.seat), FLAG(answer.answered), NUMBER(answer.way, DIRECTION_UP, DIRECTION_LEFT),
        UNSIGNED(answer.took_us), TEXT(answer.fault),
        RAW_TEXT(answer.errors, ANSWER_ERRORS_MAX))},
    [MESSAGE_REPLAY_SHOWN] = {"replay_shown", FIELDS(
        NUMBER(shown.frames, 1, 1000000), NUMBER(shown.advances, 0, 1000000), COUNT(shown.size),
        COUNT(shown.check))},
};
/* clang-format on */

"""The page's menus in a real browser: the lobby, new rooms, parties and records."""

from browser import PHONE
from screens import FAR_APART, QUICK_WIN
from web_players import (arrive, link, restart, say, steer, wait_for_board, wait_for_panel,
                         wait_for_play, web_server)
from wire import Wire

WON = 1
CONTROLS = {"button", "link", "textbox", "radio", "checkbox", "spinbutton", "combobox"}


def choose_file(page, path):
    field = page.call("Runtime.evaluate", expression="document.querySelector('[type=file]')")
    page.call("DOM.setFileInputFiles", files=[str(path)], objectId=field["result"]["objectId"])
    page.evaluate("document.querySelector('[type=file]').files[0].text()")


def test_a_room_is_made_from_the_option_table_and_a_friend_is_invited_past_its_lock(world, pages):
    server = web_server(world)
    ana = arrive(pages, server, "ana")
    ben = arrive(pages, server, "ben", size=PHONE)
    ana.wait_for_text("ben", ".people")
    say(ben, "anyone?")
    ana.wait_for_text("ben anyone?", ".log")

    ana.click("Hunt")
    ana.click("All options")
    choose_file(ana, world.write("bad.txt", "S?w\n"))
    ana.wait_for_text("?", ".problem")
    choose_file(ana, world.write("good.txt", "\ufeff" + QUICK_WIN.replace("\n", "\r\n")))
    ana.wait(lambda: not ana.text(".problem"), "the map to be accepted")
    ana.fill("[name=first_to]", "1")
    ana.fill("[name=room]", "our den")
    ana.fill("[name=password]", "sesame")
    ana.click("Start")
    wait_for_panel(ana, "Waiting for 1 more player")
    ben.wait_for_text("needs a password", ".rooms")

    ana.click("Invite")
    ana.wait_for_text("tell them the room's password", "dialog")
    assert ana.evaluate("document.querySelector('.share input').value") == link(
        server, "room", "our den")
    ana.click("Invite: ben")
    ana.click("Close")
    ben.wait_for_text("ana invites you to our den.")
    ben.click("Go there")
    for player in ana, ben:
        player.wait_for_text("Your move")
        steer(player, "Right")
    wait_for_panel(ben, "ana and ben won the series")


def test_the_queue_takes_its_turn_and_the_owner_changes_the_game(world, pages):
    server = web_server(world)
    ana = arrive(pages, server, "ana", "new", "hunt")
    ana.click("Start")
    wait_for_panel(ana, "Waiting for 1 more player")
    ben = Wire(world, server).login("ben").join("hunt")
    cy = arrive(pages, server, "cy", "room", "hunt", size=PHONE)
    ana.wait_for_text("Queue: cy", ".party")
    cy.wait_for_text("Leave the queue")

    for words in "Menu", "Change the game", "End the match":
        ana.click(words)
    ana.wait_for_text("Waiting for the others to end the match")
    ben.send("vote", True)
    for words in "Snake", "Frenzy", "Change the game":
        ana.click(words)
    assert ben.expect("entered").schema[0] == "snake"
    seats = ben.expect("room").players
    assert sorted(player.name for player in seats) == ["ana", "ben", "cy"]
    cy.wait_for_text("Snake", ".bar")
    assert "Ana" not in cy.text()  # A notice that starts with a name keeps its spelling.
    wait_for_board(cy)


def test_a_level_is_saved_loaded_and_won_by_the_keyboard_alone(world, pages):
    def tab_to(words):
        for _ in range(50):
            if page.evaluate("document.activeElement.matches('a, button') && "
                             "document.activeElement.innerText || ''").startswith(words):
                return page.press("Enter")
            page.press("Tab")
        raise AssertionError(f"Tab does not reach {words}: {page.text()}")

    page = arrive(pages, web_server(world), "ana", "new", "hunt", "campaign")
    page.wait_for_text("20.")
    tab_to("1.")
    page.wait_for_text("Level 1:")
    for words in "Menu", "Save":
        tab_to(words)
    page.press("Enter")
    page.wait_for_text("Saved as")
    for words in "Menu", "Leave the room":
        tab_to(words)
    page.wait_for_text("You will give up your seat")
    tab_to("Leave")
    page.wait_for_text("What shall we play?")
    tab_to("Saves")
    page.wait_for_text("Load")
    tab_to("Load")
    wait_for_play(page)
    page.wait(lambda: page.press("g") or "Level won!" in page.text(), "the win")
    assert "★★★" in page.text(".overlay")
    assert "Wins" not in page.text(".party") and page.text(".party").count("owner") == 1
    page.press("Enter")
    page.wait_for_text("Level 2:")


def test_leaving_the_daily_hunt_asks_first_and_the_rankings_have_links(one_day, world, pages):
    server = web_server(world)
    ben = Wire(world, server).login("ben").join("den", seats=2)
    for _ in range(30):  # A ranked match has a random seed, so it may take a few to win one.
        while not ben.result:
            ben.move_any()
        ben.expect_phase(3)
        if ben.result[0] == WON:
            break
        ben.ask("snapshot", "vote", True)
        ben.expect_phase(1)
    else:
        raise AssertionError("ben won none of 30 hunts")
    page = arrive(pages, server, "ana", "new", "hunt", "daily", size=PHONE)
    page.click("Start")
    page.wait_for_text("ranked · Daily hunt")
    page.evaluate("history.back()")
    page.wait_for_text("leaving counts as a loss")
    page.click("Cancel")
    page.wait_for_text("Your move")
    assert "#/room/" in page.evaluate("location.hash")
    for words in "Lobby", "Leave", "Rankings", "Streaks":
        page.click(words)
    page.wait_for_text("ben", "table")
    assert page.evaluate("location.href") == link(server, "rankings", "hunt", "streaks")
    page.click("Today")
    page.wait_for_text("Nobody is here yet")


def test_a_hint_asks_first_if_it_costs_a_star_or_a_ranked_match(one_day, world, pages):
    page = arrive(pages, web_server(world), "ana", "new", "hunt", "campaign")
    page.click_on(".levels button")
    page.click("Hint")
    page.wait_for_text("costs the third star", "dialog")
    page.click("Take a hint")
    page.wait_for_text("Hint: go", ".b-prompt")

    for words in "Lobby", "Leave", "Hunt", "Daily", "Start", "Hint":
        page.click(words)
    page.wait_for_text("gives it up as a loss", "dialog")
    page.click("Take a hint")
    page.wait_for_text("Hint: go", ".b-prompt")


def test_a_menu_that_was_opened_before_a_ranked_match_warns_of_losing_it(world, pages):
    server = web_server(world)
    page = arrive(pages, server, "ana", "new", "hunt")
    for words in "Start", "Menu":
        page.click(words)
    Wire(world, server).login("ben").join("hunt")
    page.wait_for_text("Restart", "dialog")
    page.click("Give up your seat")
    page.wait_for_text("counts as a loss", "dialog")


def test_the_chat_gives_way_to_the_board_when_the_window_narrows(world, pages):
    page = arrive(pages, web_server(world), "ana", "room", "main")
    page.wait_for_text("Players", ".side")
    page.resize(PHONE)
    page.wait_for("document.querySelector('.side').hidden")


def test_a_safari_with_bots_starts_at_once_and_its_replay_is_not_called_life(world, pages):
    page = arrive(pages, web_server(world), "ana", size=PHONE)
    for words in "Safari", "Easy bots", "Start":
        page.click(words)
    wait_for_play(page)
    wait_for_board(page)
    page.wait_for_text("Safari", ".bar")
    for words in "Menu", "Change the game", "End the match":
        page.click(words)
    page.wait_for_text("As it is", "dialog")
    for words in "Close", "Lobby", "Replays":
        page.click(words)
    page.wait_for_text("Safari · ", ".rows")
    page.click_on(".rows a")
    page.wait_for_text("Safari · ana", ".bar")


def test_a_waiting_room_that_a_restart_took_is_opened_again_as_it_was(world, pages):
    server = web_server(world)
    page = arrive(pages, server, "ana", "new", "hunt")
    page.click("All options")
    choose_file(page, world.write("map.txt", FAR_APART))
    page.fill("[name=password]", "sesame")
    page.click("Start")
    wait_for_panel(page, "Waiting for 1 more player")
    page.reload()
    wait_for_panel(page, "Waiting for 1 more player")
    server = restart(world, server, page)
    ben = Wire(world, server).login("ben")
    page.wait(lambda: any(room[0] == "hunt" for room in ben.ask("rooms", "list_rooms", 0).items),
              "the room")
    ben.try_join("hunt").expect("refused")
    assert (ben.join("hunt", password="sesame").snapshot.height, ben.seats) == (4, 2)


def test_a_bot_is_added_and_a_save_is_overwritten_and_deleted(world, pages):
    page = arrive(pages, web_server(world), "ana", "room", "main")
    for words in "Add a bot", "Easy":
        page.click(words)
    page.wait_for_text("cpu-", ".party")
    for answer in "Saved as", "You already have a save":
        for words in "Menu", "Save":
            page.click(words)
        page.fill("dialog input", "mine")
        page.press("Enter")
        page.wait_for_text(answer)
    for words in "Overwrite", "Lobby", "Leave", "Saves", "Delete: mine", "Delete":
        page.click(words)
    page.wait_for_text("You have no saves")


def test_every_screen_fits_a_narrow_phone_and_names_its_controls(world, pages):
    server = web_server(world)
    for number in range(17):
        Wire(world, server).login("W" * 20 + str(number)).join("W" * 20 + str(number))
    page = arrive(pages, server, "W" * 20, size=(320, 568, True))
    page.click("Next")
    page.wait_for_text("Page 2 of 2", ".rooms")
    for path, words in [("", "Page 1"), ("new/snake", "Duel"), ("new/hunt/campaign", "20."),
                        ("new/life/safari", "steer predators"), ("saves", "no saves"),
                        ("replays", "No match"), ("rankings", "Nobody"),
                        ("room/main", "Waiting for")]:
        page.go(link(server) + path)
        page.wait_for_text(words)
        page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        names = [node["name"]["value"] for node in page.call("Accessibility.getFullAXTree")["nodes"]
                 if node.get("role", {}).get("value") in CONTROLS]
        assert names and all(names), path

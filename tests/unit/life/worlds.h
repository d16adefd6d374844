/* Worlds for tests: drawn by hand, or started from options. */
#pragma once

#include "check.h"
#include "games/life/life.h"
#include "games/life/state.h"

/* Genomes of one gene repeated. With TURNS, an animal stays where it is. */
#define FORWARDS genome_of("0")
#define BACKWARDS genome_of("4")
#define TURNS genome_of("1")

enum heading { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST };

/* `settings` are KEY=VALUE words. The first returns NULL where the second fails the test. */
struct life *life_try(const char *settings, uint64_t seed, enum game_host host,
                      struct failure *why);
struct life *life_start(const char *settings, uint64_t seed);

/* A world the size of the picture, in which nothing grows unless `settings` say so. '*' is a
 * plant; a digit is that many animals, which only turn and have 20 energy, too little to breed.
 * 'P' is a predator, of which the same is true. */
struct life *life_draw(const char *picture, const char *settings, uint64_t seed);

/* Compares with such a picture. */
void assert_picture(const struct life *life, const char *picture);

/* The digits repeated to make 32 genes. */
uint64_t genome_of(const char *digits);

/* Of the first world, oldest first. */
struct animal *animal_at(struct life *life, uint32_t index);
void set_genome(struct life *life, uint32_t index, uint64_t genome);

void advance(struct life *life, int eras);
int64_t statistic(const struct life *life, enum statistic which);
int64_t later_statistic(const struct life *life, enum later_statistic which);
bool command(struct life *life, int seat, enum life_command action, int64_t value,
             struct failure *why);
uint64_t shown_hash(const struct life *life);

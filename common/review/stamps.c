#include "review/stamps.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct adr_str adr_time_text(time_t time, struct adr_arena *arena)
{
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    struct tm date = {0};
    char text[32];

    if (fixed && *fixed)
        time = (time_t)strtoll(fixed, NULL, 10);
    gmtime_r(&time, &date);
    return adr_arena_copy(
        arena, (struct adr_str){text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &date)});
}

struct adr_str adr_stamp_of(const char *path, struct adr_arena *arena)
{
    struct stat file;

    return adr_str_of(stat(path, &file) < 0
                          ? ""
                          : adr_arena_printf(arena, "%lld %lld.%09ld", (long long)file.st_size,
                                             (long long)file.st_mtim.tv_sec, file.st_mtim.tv_nsec));
}

bool adr_is_unfinished(const char *name)
{
    const char *dot = strrchr(name, '.');

    return adr_str_starts(adr_str_of(name), ADR_STR("~$")) ||
           (dot && adr_str_among(adr_str_of(dot + 1), "part partial filepart tmp crdownload"));
}

/* The file may have had another name when it was opened. Only links into its folder are followed,
 * since another could lead to a network disk that hangs. */
bool adr_is_open_for_writing(const char *path)
{
    char *real = realpath(path, NULL), target[PATH_MAX];
    glob_t links = {0};
    struct stat file, other;
    bool is_open = false;

    if (real && stat(real, &file) == 0)
        glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &links);
    for (size_t i = 0; real && !is_open && i < links.gl_pathc; i++) {
        const char *link = links.gl_pathv[i];
        ssize_t size = readlink(link, target, sizeof target);

        is_open = size > 0 &&
                  adr_str_starts((struct adr_str){target, (size_t)size},
                                 (struct adr_str){real, (size_t)(strrchr(real, '/') - real)}) &&
                  lstat(link, &other) == 0 && other.st_mode & S_IWUSR && stat(link, &other) == 0 &&
                  other.st_dev == file.st_dev && other.st_ino == file.st_ino;
    }
    globfree(&links);
    free(real);
    return is_open;
}

#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int adr_write_all(int fd, const char *name, struct adr_str bytes, struct adr_error *err)
{
    while (bytes.size) {
        ssize_t written = write(fd, bytes.data, bytes.size);

        if (written < 0 && errno != EINTR)
            return ADR_FAIL(err, "cannot write %s: %s", name, strerror(errno));
        if (written > 0)
            bytes = adr_str_from(bytes, (size_t)written);
    }
    return 0;
}

int adr_replace_file(const char *path, struct adr_str bytes, struct adr_error *err)
{
    struct adr_arena arena = {0};
    const char *aside = adr_arena_printf(&arena, "%s.%ld.tmp", path, (long)getpid());
    int fd = open(aside, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    int rc = fd < 0 ? ADR_FAIL(err, "cannot write %s: %s", path, strerror(errno))
                    : adr_write_all(fd, path, bytes, err);

    if (rc == 0 && (fsync(fd) < 0 || rename(aside, path) < 0))
        rc = ADR_FAIL(err, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    if (rc < 0)
        unlink(aside);
    adr_arena_release(&arena);
    return rc;
}

int adr_make_folder(const char *path, struct adr_error *err)
{
    struct adr_arena arena = {0};
    char *folder = adr_arena_printf(&arena, "%s/", path);
    int rc = 0;

    for (char *slash = folder; rc == 0 && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        rc = mkdir(folder, 0777) < 0 && errno != EEXIST ? -1 : 0;
        *slash = '/';
    }
    if (rc < 0 || access(folder, W_OK) < 0)
        rc = ADR_FAIL(err, "cannot write to the folder %s: %s", path, strerror(errno));
    adr_arena_release(&arena);
    return rc;
}

bool adr_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

int adr_list_files(const char *folder, struct adr_list *files, struct adr_arena *arena,
                   struct adr_error *err)
{
    struct dirent **entries;
    struct stat status;
    int count = scandir(folder, &entries, NULL, alphasort), rc = 0;

    if (count < 0)
        return ADR_FAIL(err, "%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *path = adr_arena_printf(arena, "%s/%s", folder, entries[i]->d_name);

        if (rc == 0 && entries[i]->d_name[0] != '.') {
            if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
                rc = adr_list_files(path, files, arena, err);
            else
                ADR_APPEND(arena, files->items, files->count, path);
        }
        free(entries[i]);
    }
    free(entries);
    return rc;
}

/* The build tree has bin/ and share/adrpipe/ side by side, as an installation does. */
static const char *data_folder(struct adr_arena *arena)
{
    const char *chosen = getenv("ADRPIPE_DATA");

    if (chosen && *chosen)
        return chosen;
    char *prefix = realpath("/proc/self/exe", NULL);
    for (int level = 0; prefix && level < 2 && strrchr(prefix, '/'); level++)
        *strrchr(prefix, '/') = '\0';
    const char *beside = prefix ? adr_arena_printf(arena, "%s/share/adrpipe", prefix) : "";
    free(prefix);
    return access(beside, X_OK) == 0 ? beside : PKGDATADIR;
}

char *adr_data_path(struct adr_arena *arena, const char *name)
{
    return adr_arena_printf(arena, "%s/%s", data_folder(arena), name);
}

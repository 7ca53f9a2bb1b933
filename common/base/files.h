/* files.h - whole writes, and where the package's data is. */
#ifndef ADR_BASE_FILES_H
#define ADR_BASE_FILES_H
#include "base/arena.h"
#include "base/error.h"

/* NAME is for the message. */
int adr_write_all(int fd, const char *name, struct adr_str bytes, struct adr_error *err);

/* Writes aside and renames, so PATH holds either its old contents or the new. */
int adr_replace_file(const char *path, struct adr_str bytes, struct adr_error *err);

/* Creates the folder and its parents, and checks that it can be written to. */
int adr_make_folder(const char *path, struct adr_error *err);

bool adr_file_exists(const char *path);

/* Appends the paths of the files in FOLDER and below, in order of name. Hidden ones are left out.
 */
int adr_list_files(const char *folder, struct adr_list *files, struct adr_arena *arena,
                   struct adr_error *err);

/* The path of NAME in the folder of profiles, dictionaries and models. */
char *adr_data_path(struct adr_arena *arena, const char *name);

#endif

/* digest.c - telling whether a configuration has changed. config.h declares this. */
#include "base/files.h"
#include "base/hash.h"
#include "config/config.h"
#include "stream/text_file.h"

#include <sys/stat.h>

/* A pipe has been read already, and a second reader could wait for ever. */
static uint64_t hash_of_file(const char *path)
{
    struct adr_arena scratch = {0};
    struct adr_str contents = {0};
    struct stat status;

    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        adr_input_slurp(path, NULL, &scratch, &contents, &(struct adr_error){0});
    uint64_t hash = adr_hash(contents);
    adr_arena_release(&scratch);
    return hash;
}

static bool concerns(const char *key, const char *program)
{
    struct adr_str section = {key, strcspn(key, ".")};

    if (!strcmp(key, "terms.products")) /* It changes what is shown, and no record. */
        return adr_str_among(adr_str_of(program), "adrsignal adrreport");
    return !key[section.size] || adr_str_among(section, "terms network encoder") ||
           adr_str_is(section, program);
}

uint64_t adr_config_digest(const struct adr_config *config, const char *program)
{
    struct adr_list shipped = {0};
    uint64_t digest = hash_of_file(adr_data_path(config->arena, "shapes.yaml"));

    adr_list_files(adr_data_path(config->arena, "terms"), &shipped, config->arena,
                   &(struct adr_error){0});
    for (size_t i = 0; i < shipped.count; i++)
        digest = adr_hash_pair(digest, hash_of_file(shipped.items[i]));
    for (size_t i = 0; i < config->settings.count; i++) {
        for (size_t k = 0; concerns(config->settings.items[i].key, program) &&
                           k < config->settings.items[i].values.count;
             k++) {
            const char *value = config->settings.items[i].values.items[k];

            digest = adr_hash_pair(digest, adr_hash(adr_str_of(config->settings.items[i].key)));
            digest = adr_hash_pair(digest, config->settings.items[i].type == ADR_PATHS
                                               ? hash_of_file(value)
                                               : adr_hash(adr_str_of(value)));
        }
    }
    return digest;
}

#include "terms/spelling.h"

enum { LONGEST = 30 }; /* Letters. It sizes the buffers. */

struct sound {
    char letters[2 * LONGEST];
    size_t size;
};

static void add_sound(struct sound *sound, char letter)
{
    if (!sound->size || sound->letters[sound->size - 1] != letter)
        sound->letters[sound->size++] = letter;
}

/* Merges what people confuse in drug names: "vivance" and "vyvanse", "zanex" and "xanax".
 * False for a word that is not worth correcting. */
static bool sound_of(struct adr_str word, struct sound *sound)
{
    /*                            abcdefghijklmnopqrstuvwxyz */
    static const char SOUNDS[] = "abkdafghajklmnapkrstavwsas";

    sound->size = 0;
    if (word.size > LONGEST)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        char letter = word.data[i], next = (char)(i + 1 < word.size ? word.data[i + 1] : ' ');

        if (letter < 'a' || letter > 'z')
            return false;
        if (letter == 'x' && i)
            add_sound(sound, 'k');
        if (letter == 'p' && next == 'h')
            add_sound(sound, 'f');
        else if (letter == 'c' && adr_is_one_of(next, "eiy"))
            add_sound(sound, 's');
        else if ((letter != 'h' || !i) && (letter != 'e' || next != ' '))
            add_sound(sound, SOUNDS[letter - 'a']);
    }
    return sound->size > 0;
}

/* Writes SOUND's size in keys: one for leaving out each letter after the first, then one for the
 * whole sound. */
static void keys_of(const struct sound *sound, uint32_t *keys)
{
    const uint64_t base = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t starts[2 * LONGEST + 1] = {1}, end = 0, power = 1;

    for (size_t i = 0; i < sound->size; i++)
        starts[i + 1] = starts[i] * base + (uint64_t)sound->letters[i];
    keys[sound->size - 1] = (uint32_t)(starts[sound->size] * base >> 32);
    for (size_t i = sound->size - 1; i > 0; i--, power *= base) {
        keys[i - 1] = (uint32_t)((starts[i] * power + end) * base >> 32);
        end += (uint64_t)sound->letters[i] * power;
    }
}

void adr_spelling_add(struct adr_spelling *spelling, struct adr_str name, uint32_t entry)
{
    if (name.size < spelling->matching->shortest_misspelling || name.size > LONGEST)
        return;
    ADR_APPEND(spelling->arena, spelling->names, spelling->name_count,
               (struct adr_spelt_name){adr_arena_copy(spelling->arena, name), entry});
    spelling->sound_count += name.size + adr_str_count(name, 'x');
}

void adr_spelling_index(struct adr_spelling *spelling)
{
    uint32_t keys[2 * LONGEST], count = 0;
    struct sound sound;

    /* Few chains are in use, so most look-ups end at once; but a vast list must stay small. */
    spelling->shift = (unsigned)ADR_MAX(11, __builtin_clz((unsigned)spelling->sound_count | 1) - 2);
    spelling->chains = ADR_NEW(spelling->arena, uint32_t, (size_t)1 << (32 - spelling->shift));
    spelling->links =
        adr_arena_alloc(spelling->arena, spelling->sound_count, sizeof *spelling->links);
    for (uint32_t name = 0; name < spelling->name_count; name++) {
        if (!sound_of(spelling->names[name].text, &sound))
            continue;
        keys_of(&sound, keys);
        for (size_t i = 0; i < sound.size; i++)
            spelling->links[count++] = (struct adr_spelling_link){keys[i], name, 0};
    }
    for (uint32_t link = 0; link < count; link++) { /* Apart, so that the cache misses overlap. */
        uint32_t *chain = &spelling->chains[spelling->links[link].key >> spelling->shift];

        spelling->links[link].next = *chain;
        *chain = link + 1;
    }
}

/* The more letters a name has, the less likely a near word is chance. */
static size_t edits_allowed(const struct adr_matching *matching, struct adr_str name,
                            const struct sound *heard)
{
    struct sound meant;
    bool alike = sound_of(name, &meant) && meant.size == heard->size &&
                 !memcmp(meant.letters, heard->letters, meant.size);

    return (size_t)(name.size >= matching->two_edits_length
                        ? 2
                        : name.size >= matching->one_edit_length) +
           alike;
}

const struct adr_spelt_name *adr_spelling_nearest(const struct adr_spelling *spelling,
                                                  struct adr_str word)
{
    const struct adr_spelt_name *nearest = NULL;
    size_t least = SIZE_MAX;
    struct sound sound;
    bool tied = false;

    if (word.size < spelling->matching->shortest_misspelling || !sound_of(word, &sound))
        return NULL;
    uint32_t keys[2 * LONGEST];

    keys_of(&sound, keys);
    for (size_t i = 0; i < sound.size; i++) {
        for (uint32_t link = spelling->chains[keys[i] >> spelling->shift]; link;
             link = spelling->links[link - 1].next) {
            if (spelling->links[link - 1].key != keys[i])
                continue;
            const struct adr_spelt_name *name = &spelling->names[spelling->links[link - 1].name];
            size_t distance = adr_str_distance(word, name->text);

            if (distance > least ||
                distance > edits_allowed(spelling->matching, name->text, &sound))
                continue;
            if (nearest && distance == least) {
                tied |= name->entry != nearest->entry && !adr_str_equal(name->text, nearest->text);
            } else {
                nearest = name; /* Of one name listed twice, the later comes first in a chain. */
                least = distance;
                tied = false;
            }
        }
    }
    return tied ? NULL : nearest;
}

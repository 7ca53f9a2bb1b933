#include "terms/spelling.h"

#include "base/hash.h"

enum { SHORTEST = 5, LONGEST = 30 };

struct sound {
    char letters[2 * LONGEST];
    size_t size;
};

static void say(struct sound *sound, char letter)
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
    if (word.size < SHORTEST || word.size > LONGEST)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        char letter = word.data[i], next = (char)(i + 1 < word.size ? word.data[i + 1] : ' ');

        if (letter < 'a' || letter > 'z')
            return false;
        if (letter == 'x' && i)
            say(sound, 'k');
        if (letter == 'p' && next == 'h')
            say(sound, 'f');
        else if (letter == 'c' && adr_is_one_of(next, "eiy"))
            say(sound, 's');
        else if ((letter != 'h' || !i) && (letter != 'e' || next != ' '))
            say(sound, SOUNDS[letter - 'a']);
    }
    return true;
}

/* With LEFT_OUT equal to the size, the key of the whole sound. The first letter always stays. */
static uint64_t key_without(const struct sound *sound, size_t left_out)
{
    struct adr_str letters = {sound->letters, sound->size};

    return adr_hash_more(adr_hash(adr_str_slice(letters, 0, left_out)),
                         adr_str_from(letters, ADR_MIN(left_out + 1, letters.size)));
}

void adr_spelling_add(struct adr_spelling *spelling, struct adr_str name, uint32_t entry)
{
    struct adr_arena *arena = spelling->sounds.arena;
    struct sound sound;

    if (!sound_of(name, &sound))
        return;
    for (size_t left_out = 1; left_out <= sound.size; left_out++) {
        uint32_t *chain = adr_map_at(&spelling->sounds, key_without(&sound, left_out));

        ADR_APPEND(arena, spelling->links, spelling->link_count,
                   (struct adr_spelling_link){(uint32_t)spelling->name_count, *chain});
        *chain = (uint32_t)spelling->link_count;
    }
    ADR_APPEND(arena, spelling->names, spelling->name_count,
               (struct adr_spelt_name){adr_arena_copy(arena, name), entry});
}

/* The more letters a name has, the less likely a near word is chance. */
static size_t edits_allowed(struct adr_str name, const struct sound *heard)
{
    struct sound meant;
    bool alike = sound_of(name, &meant) && meant.size == heard->size &&
                 !memcmp(meant.letters, heard->letters, meant.size);

    return (size_t)(name.size >= 10 ? 2 : name.size >= 7) + alike;
}

const struct adr_spelt_name *adr_spelling_nearest(const struct adr_spelling *spelling,
                                                  struct adr_str word)
{
    const struct adr_spelt_name *nearest = NULL;
    size_t least = SIZE_MAX;
    struct sound sound;
    bool tied = false;

    if (!sound_of(word, &sound))
        return NULL;
    for (size_t left_out = 1; left_out <= sound.size; left_out++) {
        for (uint32_t link = adr_map_get(&spelling->sounds, key_without(&sound, left_out)); link;
             link = spelling->links[link - 1].next) {
            const struct adr_spelt_name *name = &spelling->names[spelling->links[link - 1].name];
            size_t distance = adr_str_distance(word, name->text);

            if (distance > least || distance > edits_allowed(name->text, &sound))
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

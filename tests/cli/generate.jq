# 400 lines of awkward JSON from $seed. One in six is damaged.
def next: . * 48271 % 2147483647;
def draws($count): [foreach range($count) as $_ (.; next)];
def choose($items): $items[(. / 7 | floor) % ($items | length)];

def text: [draws(. % 14)[] | choose([
    "Zoloft", "#XanaxProblems", "seraquil50mg", " gave me a rash", " can\\u2019t sleep", " headache ", " ", " ", "\\n", "\\t",
    "\\\"", "\\\\", "\\/", "\\u0000", "\\u00E9", "e\\u0301", "\\ud83d\\ude00", "👩‍👩‍👧", "İ", "ß", "漢字", "\\u2028", "\\u202e",
    "@fern", "https://a.example/x?y=1", ":-)", "{", "]", ",", "'", "-", "."])] | "\"\(join(""))\"";

def value($depth): next as $lot
    | if $depth == 0 or . % 3 == 0 then $lot | choose(["0", "-1.5e+3", "2E-2", "true", "false", "[ ]", "{}", text])
      elif . % 3 == 1 then "[\([draws($lot % 4)[] | value($depth - 1)] | join(" ,"))]"
      else "{\([draws($lot % 4)[] | "\(text)\t: \(next | value($depth - 1))"] | join(","))}" end;

def damage($lot): $lot as $n | [.[:-1], . + "}", sub(":"; " "), sub(","; ",,"), sub("\"id\""; "id"), sub("}$"; ",}"), sub("\"id"; "\"\\q")][$n % 7];

$seed | draws(400 + 9)[9:][] | (. + 1 | draws(4)) as [$a, $b, $c, $d]
| "{\"id\":\(.),\"extra\":\($a | value(3)), \"t\\u0065xt\":\($b | text)}" | if $c % 6 == 0 then damage($d) else . end

# Makes adrpipe-settings(5) from conf/settings.yaml.
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    while (sub(/`/, is_bold ? "\\fR" : "\\fB", text))
        is_bold = !is_bold
    return (text ~ /^[.']/ ? "\\&" : "") text
}

function value(line) {
    sub(/^[^:]*: */, "", line)
    return line
}

function items(line) {
    line = value(line)
    return substr(line, 2, length(line) - 2)
}

BEGIN {
    print ".TH ADRPIPE-SETTINGS 5 2027-01-01 adrpipe"
    print ".SH NAME"
    print "adrpipe-settings \\- every setting of adrpipe, with its default"
    print ".SH DESCRIPTION"
    print "Change a setting in a profile, or with \\fB\\-s\\fR \\fIKEY\\fR=\\fIVALUE\\fR; see \\fBadrpipe\\-config\\fR(5)."
    print "Each one is shown here with its default, and with the values that it takes."
    print ".SH SETTINGS"
}

/^[a-z]/ {
    key = substr($1, 1, length($1) - 1)
    if (split(key, parts, ".") > 1 && parts[1] != section)
        print ".SS " (section = parts[1])
}
/^  type:/ { takes = value($0) }
/^  range:/ { range = items($0); sub(/, /, " to ", range); takes = takes ", " range }
/^  choices:/ { takes = (takes == "word" ? "one of " : "any of ") items($0) }
/^  default:/ { default_value = value($0); in_help = 0 }
/^    / && !in_help { default_value = default_value substr($0, 4) }
/^  help:/ { in_help = 1; print ".TP\n" roff("`" key "`: " default_value " (" takes ")") }
/^  help: [^>]/ { print roff(value($0)) }
/^    / && in_help { print roff(substr($0, 5)) }

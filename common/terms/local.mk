libadr_a_SOURCES += \
	%D%/acronyms.c %D%/acronyms.h \
	%D%/cues.c %D%/cues.h \
	%D%/dictionary.c %D%/dictionary.h \
	%D%/drugs.c %D%/drugs.h \
	%D%/events.c %D%/events.h \
	%D%/frequencies.c %D%/frequencies.h \
	%D%/indications.c %D%/indications.h \
	%D%/matching.c %D%/matching.h \
	%D%/mentions.c \
	%D%/names.c %D%/names.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/spelling.c %D%/spelling.h \
	%D%/substances.c %D%/substances.h \
	%D%/tsv.c %D%/tsv.h

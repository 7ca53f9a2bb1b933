libadr_a_SOURCES += \
	%D%/encoder_meanings.c \
	%D%/meanings.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/word_meanings.c

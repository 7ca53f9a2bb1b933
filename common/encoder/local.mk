libadr_a_SOURCES += \
	%D%/losses.c \
	%D%/phrases.c %D%/phrases.h \
	%D%/reader.c %D%/reader.h \
	%D%/rendering.c \
	%D%/tuning.c %D%/tuning.h

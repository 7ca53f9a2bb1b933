libadr_a_SOURCES += \
	%D%/arena.c %D%/arena.h \
	%D%/buffer.c %D%/buffer.h \
	%D%/error.c %D%/error.h \
	%D%/files.c %D%/files.h \
	%D%/hash.h \
	%D%/map.c %D%/map.h \
	%D%/progress.c %D%/progress.h \
	%D%/str.c %D%/str.h \
	%D%/string_map.c %D%/string_map.h

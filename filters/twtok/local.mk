bin_PROGRAMS += bin/twtok
bin_twtok_LDADD = $(LDADD) $(ARCHIVE_LIBS) $(BZIP2_LIBS) $(LZMA_LIBS) $(ZSTD_LIBS)
bin_twtok_SOURCES = \
	%D%/archives.c %D%/archives.h \
	%D%/codecs.c %D%/codecs.h \
	%D%/dates.c %D%/dates.h \
	%D%/draft.c %D%/draft.h \
	%D%/dumps.c %D%/dumps.h \
	%D%/escapes.c %D%/escapes.h \
	%D%/headers.c %D%/headers.h \
	%D%/main.c \
	%D%/markers.c %D%/markers.h \
	%D%/objects.c %D%/objects.h \
	%D%/paths.c %D%/paths.h \
	%D%/shapes.c %D%/shapes.h \
	%D%/survey.c %D%/survey.h \
	%D%/tables.c %D%/tables.h

bin_PROGRAMS += bin/twtok
bin_twtok_LDADD = $(LDADD) $(ARCHIVE_LIBS) $(EXPAT_LIBS) $(BZIP2_LIBS) $(LZMA_LIBS) $(ZSTD_LIBS)
bin_twtok_SOURCES = \
	%D%/archives.c %D%/archives.h \
	%D%/codecs.c %D%/codecs.h \
	%D%/dates.c %D%/dates.h \
	%D%/draft.c %D%/draft.h \
	%D%/dumps.c %D%/dumps.h \
	%D%/entities.c %D%/entities.h \
	%D%/escapes.c %D%/escapes.h \
	%D%/evidence.c %D%/evidence.h \
	%D%/explain.c %D%/explain.h \
	%D%/fields.h \
	%D%/formats.h \
	%D%/forums.c %D%/forums.h \
	%D%/fragments.c %D%/fragments.h \
	%D%/frames.c %D%/frames.h \
	%D%/groups.c %D%/groups.h \
	%D%/headers.c %D%/headers.h \
	%D%/html.c %D%/html.h \
	%D%/ids.c %D%/ids.h \
	%D%/items.c %D%/items.h \
	%D%/layout.c %D%/layout.h \
	%D%/main.c \
	%D%/markdown.c %D%/markdown.h \
	%D%/markers.c %D%/markers.h \
	%D%/members.c %D%/members.h \
	%D%/objects.c %D%/objects.h \
	%D%/paths.c %D%/paths.h \
	%D%/posts.c %D%/posts.h \
	%D%/python.c %D%/python.h \
	%D%/roles.c %D%/roles.h \
	%D%/shapes.c %D%/shapes.h \
	%D%/survey.c %D%/survey.h \
	%D%/tables.c %D%/tables.h \
	%D%/workbook.c %D%/workbook.h

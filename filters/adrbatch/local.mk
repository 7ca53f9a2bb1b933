bin_PROGRAMS += bin/adrbatch
bin_adrbatch_LDADD = $(LDADD) $(NETTLE_LIBS) $(SQLITE_LIBS)
bin_adrbatch_SOURCES = \
	%D%/contents.c %D%/contents.h \
	%D%/deletions.c %D%/deletions.h \
	%D%/dumps.c %D%/dumps.h \
	%D%/editions.c %D%/editions.h \
	%D%/folder.c %D%/folder.h \
	%D%/index.c %D%/index.h \
	%D%/main.c \
	%D%/manifests.c %D%/manifests.h \
	%D%/names.c %D%/names.h \
	%D%/purge.c %D%/purge.h \
	%D%/stages.c %D%/stages.h \
	%D%/stored.c %D%/stored.h \
	%D%/suppress.c %D%/suppress.h \
	%D%/views.c %D%/views.h

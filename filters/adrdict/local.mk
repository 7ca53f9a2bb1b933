bin_PROGRAMS += bin/adrdict
bin_adrdict_SOURCES = \
	%D%/main.c \
	%D%/exclusions.c %D%/exclusions.h \
	%D%/meddra.c \
	%D%/release.c %D%/release.h \
	%D%/rxnorm.c \
	%D%/whodrug.c \
	%D%/writer.c

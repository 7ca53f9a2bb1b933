bin_PROGRAMS += bin/adrdict
bin_adrdict_SOURCES = \
	%D%/main.c \
	%D%/meddra.c \
	%D%/release.c %D%/release.h \
	%D%/rxnorm.c \
	%D%/whodrug.c \
	%D%/writer.c

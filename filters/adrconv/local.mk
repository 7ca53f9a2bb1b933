bin_PROGRAMS += bin/adrconv
bin_adrconv_SOURCES = \
	%D%/annotated.c \
	%D%/brat_reader.c \
	%D%/brat_writer.c \
	%D%/conll.c \
	%D%/formats.h \
	%D%/main.c \
	%D%/smm4h.c

bin_PROGRAMS += bin/adrconv
bin_adrconv_SOURCES = \
	%D%/annotated.c %D%/annotated.h \
	%D%/brat_reader.c \
	%D%/brat_writer.c \
	%D%/conll.c \
	%D%/conversion.c %D%/conversion.h \
	%D%/exports.c %D%/exports.h \
	%D%/formats.h \
	%D%/json.c \
	%D%/labels.c %D%/labels.h \
	%D%/main.c \
	%D%/smm4h.c

bin_PROGRAMS += bin/adrfilter
bin_adrfilter_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS)
bin_adrfilter_SOURCES = \
	%D%/encoder.c \
	%D%/engine.h \
	%D%/fisher.c %D%/fisher.h \
	%D%/indicator.c \
	%D%/language.c %D%/language.h \
	%D%/linear.c \
	%D%/main.c \
	%D%/passages.c %D%/passages.h

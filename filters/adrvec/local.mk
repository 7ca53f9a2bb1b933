bin_PROGRAMS += bin/adrvec
bin_adrvec_LDADD = $(LDADD) $(BLIS_LIBS)
bin_adrvec_SOURCES = \
	%D%/import.c %D%/import.h \
	%D%/main.c \
	%D%/text.c %D%/text.h

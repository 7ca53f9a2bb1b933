bin_PROGRAMS += bin/adruniq
bin_adruniq_LDADD = $(LDADD) $(NETTLE_LIBS)
bin_adruniq_SOURCES = \
	%D%/entries.c \
	%D%/input.c \
	%D%/main.c \
	%D%/output.c \
	%D%/uniq.h

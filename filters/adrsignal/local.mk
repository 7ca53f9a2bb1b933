bin_PROGRAMS += bin/adrsignal
bin_adrsignal_LDADD = $(LDADD) $(SQLITE_LIBS)
bin_adrsignal_SOURCES = \
	%D%/main.c \
	%D%/reference.c %D%/reference.h

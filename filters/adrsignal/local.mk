bin_PROGRAMS += bin/adrsignal
bin_adrsignal_SOURCES = \
	%D%/main.c

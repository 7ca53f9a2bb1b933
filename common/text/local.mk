libadr_a_SOURCES += \
	%D%/csv.c %D%/csv.h \
	%D%/masking.c %D%/masking.h \
	%D%/passages.c %D%/passages.h \
	%D%/spreadsheet.c %D%/spreadsheet.h \
	%D%/tokens.c %D%/tokens.h \
	%D%/utf8.c %D%/utf8.h \
	%D%/words.c %D%/words.h

libadr_a_SOURCES += \
	%D%/chunks.c %D%/chunks.h \
	%D%/codec.c %D%/codec.h \
	%D%/document.c %D%/document.h \
	%D%/encoding.c %D%/encoding.h \
	%D%/gzip.c %D%/gzip.h \
	%D%/input.c %D%/input.h \
	%D%/json_framer.c %D%/json_framer.h \
	%D%/output.c %D%/output.h \
	%D%/stream.c %D%/stream.h \
	%D%/tally.c %D%/tally.h \
	%D%/text_file.c %D%/text_file.h

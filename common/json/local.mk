libadr_a_SOURCES += \
	%D%/leap.c %D%/leap.h \
	%D%/reader.c %D%/reader.h \
	%D%/values.c %D%/values.h \
	%D%/writer.c %D%/writer.h

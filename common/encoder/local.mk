libadr_a_SOURCES += \
	%D%/reader.c %D%/reader.h \
	%D%/rendering.c

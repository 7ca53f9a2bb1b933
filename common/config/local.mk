libadr_a_SOURCES += \
	%D%/config.c %D%/config.h \
	%D%/declarations.c \
	%D%/digest.c \
	%D%/field_names.c %D%/field_names.h \
	%D%/profile.c \
	%D%/settings.c %D%/settings.h \
	%D%/yaml.c %D%/yaml.h

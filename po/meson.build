# Only to compile and install: scripts/translations extracts, and needs no list of files.
import('i18n').gettext('perch')

"""How much one request may ask for."""

from cubeline.assistant import booklets

#: A request's body, in bytes. The longest game fits.
MAX_BODY = 256 * 1024
#: An imported file, in bytes.
MAX_IMPORT = 5 * 1024 * 1024
#: A booklet, in bytes.
MAX_BOOKLET = booklets.MAX_BYTES
#: How long a body may stall, in seconds.
BODY_PATIENCE = 30
#: A player's name, in characters.
MAX_NAME = 60
#: The games or questions in one page of a list.
MAX_PAGE = 200
#: The faults listed for one import.
MAX_PROBLEMS = 50
#: Computer moves and hints under way, for one owner and for all.
MAX_SEARCHES_EACH, MAX_SEARCHES = 16, 256
#: Analyses, reviews and the like under way, for one owner and for all.
MAX_ANALYSES_EACH, MAX_ANALYSES = 4, 16
#: The seconds that the analysis of one position takes unless told, and at most.
ANALYSIS_SECONDS, MAX_ANALYSIS_SECONDS = 20, 120

from hani_catalog.support.files import clear_abandoned as clear_abandoned
from hani_catalog.support.files import clear_drafts as clear_drafts
from hani_catalog.support.files import scratch_folder as scratch_folder
from hani_catalog.support.files import staged_folder as staged_folder

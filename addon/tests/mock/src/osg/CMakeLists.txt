set(headers
    ${HEADER_PATH}/StateSet
    ${HEADER_PATH}/StateSetLookalike
)
set(sources
    StateSet.cpp
)

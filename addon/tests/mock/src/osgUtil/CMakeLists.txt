set(headers
    ${HEADER_PATH}/Optimizer
)
set(sources
    Optimizer.cpp
)

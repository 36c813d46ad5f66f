#pragma once

#include "Constants.h"

namespace osg::oldglsl
{
/// Source with no comments, no continued lines and none of the branches that are known to be dead, so that each word
/// in it counts. Macros are not expanded, and every line has kept its number.
struct Preprocessed
{
    std::string body;
    std::string extensions; ///< the #extension lines, less those of features that translation supplies
    Macros macros;          ///< as they stand at the end
};

Preprocessed preprocess(std::string_view source, Macros predefined);

/// With LF line ends, and with each continued line joined to the one before.
std::string withoutComments(std::string_view source);
} // namespace osg::oldglsl

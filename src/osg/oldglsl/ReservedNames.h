#pragma once

#include "Unit.h"

namespace osg::oldglsl
{
/// Goes before a name of the user's that the newer language has taken for itself.
inline const std::string userPrefix = "osg_user_";

/// Renames such variables, members and functions, alike in all stages.
void renameReservedNames(Units& units);

/// A name or a message as the user would write it.
std::string withUsersNames(std::string text);
} // namespace osg::oldglsl

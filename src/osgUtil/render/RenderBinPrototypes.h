#pragma once

namespace osgUtil
{

/// Changes whenever a prototype is added or removed. Takes no lock.
unsigned int binPrototypeGeneration();

} // namespace osgUtil

#pragma once

#include "Transfer.h"

namespace ive
{

/// A terrain layer's HeightField. Its heights take one or two bytes each if that keeps them within the tolerance.
void packedGrid(Transfer& io, osg::HeightField& self, double tolerance);

/// The option TerrainMaximumErrorToSizeRatio. Without it, heights are exact.
double errorToSizeRatio(const Surroundings& around);

} // namespace ive

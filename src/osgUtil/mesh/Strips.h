#pragma once

#include "Running.h"

namespace osgUtil::mesh
{

/// TriStripVisitor describes each.
struct StripSettings
{
    unsigned cacheSize = 16;
    unsigned minStripSize = 2;
    bool weld = true;
    bool quads = false;
    bool merge = false;
};

void stripify(const Geometries& geometries, const StripSettings& settings);

/// Continues a strip with another, by way of degenerate triangles, so that both keep their winding.
void joinStrip(Indices& strip, std::span<const Index> more);

} // namespace osgUtil::mesh

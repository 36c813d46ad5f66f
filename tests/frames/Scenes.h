// Scenes of different shapes, made with nothing that stock lacks.
#pragma once

#include <osg/Camera>

#include <string>

namespace frames
{
/// Objects stand on a square grid with this spacing, from the origin along +X and +Y.
constexpr double spacing = 2;

int gridSideFor(int objects);

int usualObjectCount(const std::string& shape);
/// Such a scene is timed with the settings that its classes have by default.
bool isAnimated(const std::string& shape);

/// The shape is deep, lod, transparent, cameras, characters, particles or models. Null for any other, or if a model
/// cannot be read. The view's camera is needed by a scene that has cameras of its own.
osg::ref_ptr<osg::Node> makeScene(const std::string& shape, int objects, const std::vector<std::string>& modelFiles,
                                  const osg::Camera& view);
} // namespace frames

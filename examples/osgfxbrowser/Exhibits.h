#pragma once

#include <osg/Group>

#include <string>
#include <vector>

namespace browser
{
struct Exhibit
{
    std::string title;
    /// An effect, with a model at the origin below it.
    osg::ref_ptr<osg::Group> node;
};

/// The seven effects, and three of them together. Each shows a copy of the model, or with null a knot.
std::vector<Exhibit> makeExhibits(const osg::Node* model);
} // namespace browser

#pragma once

#include <osg/Camera>

namespace island
{

/// The island in its sea, with the cameras that draw it for the water's reflection and for the view into the water.
class Seascape : public osg::Group
{
public:
    static constexpr float highestWaves = 2;

    Seascape();

    /// For the camera that shows this node.
    static osg::Node::NodeMask mainCullMask();

    /// In metres, kept between 0 and highestWaves.
    void setWaveHeight(float height);
    float getWaveHeight() const;

private:
    osg::ref_ptr<osg::Camera> _reflection, _underwater;
    osg::ref_ptr<osg::Uniform> _waveHeight = new osg::Uniform("waveHeight", 0.0f);
};

} // namespace island

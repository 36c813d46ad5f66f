#pragma once

#include <osg/Group>
#include <osgGA/ParameterTweaker>

namespace tester
{

using Tweaker = osgGA::ParameterTweaker;
using Parameter = Tweaker::Parameter;
using Section = Tweaker::Section;

/// Each adds to the tweaker the parameters of one part of fixed-function OpenGL. They act on the scene's StateSet,
/// and add to the scene the nodes that position lights and planes.
void addLighting(Tweaker& tweaker, osg::Group& scene);
void addTextureUnit(Tweaker& tweaker, osg::Group& scene, unsigned unit);
void addFog(Tweaker& tweaker, osg::Group& scene);
void addClipPlanes(Tweaker& tweaker, osg::Group& scene);
void addAlphaTest(Tweaker& tweaker, osg::Group& scene);

inline Parameter& addModeSwitch(Tweaker& tweaker, const std::string& name, osg::Node& node, GLenum mode, bool on)
{
    return tweaker.addSwitch(name, on,
                             [state = node.getOrCreateStateSet(), mode](bool value) { state->setMode(mode, value); });
}

/// The setters of attributes, as the setters of parameters.
template<class Attribute, class Value> auto calling(Attribute* attribute, void (Attribute::*setter)(Value))
{
    return [kept = osg::ref_ptr(attribute), setter](const auto& value) {
        (kept.get()->*setter)(static_cast<Value>(value));
    };
}

inline constexpr Tweaker::Range fraction{0, 1, 0.1f};

} // namespace tester

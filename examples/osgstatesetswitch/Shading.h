#pragma once

#include <osg/StateSetSwitchNode>

#include <initializer_list>

namespace island
{

/// Bits 0 to 2 of a cull mask choose the shaders: they are the slot in every StateSetSwitchNode.
constexpr unsigned MAIN_VIEW = 0, REFLECTION = 1, UNDERWATER = 2, SHADOW = 3;
constexpr unsigned SIMPLE = 4; ///< added to REFLECTION or UNDERWATER
constexpr unsigned SHADER_SLOTS = 8;

/// Bits 3 to 5 choose the parts of the scene. Node masks have only these bits.
constexpr unsigned GROUND = 1 << 3;   ///< all that reaches under water
constexpr unsigned DRY_LAND = 1 << 4; ///< and the sky
constexpr unsigned SEA = 1 << 5;

/// The names of files in glsl/, each of which is one ShaderMode.
using ModeNames = std::initializer_list<const char*>;

void addModes(osg::StateSet& stateSet, ModeNames names);

/// A node with a StateSet for each kind of camera. The three lists give the look of the surface in the main view, in
/// the two views for the water, and in their simple forms; each slot adds its own light and fog.
osg::ref_ptr<osg::StateSetSwitchNode> makeShaded(ModeNames detailed, ModeNames forWater, ModeNames simple);

} // namespace island

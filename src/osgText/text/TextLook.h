#pragma once

#include <osg/ShaderAttribute>
#include <osgText/Text>

// The state with which flat text is drawn.
namespace osgText
{
/// The StateSet itself if it has all that text needs; otherwise a copy with the rest added. It may be null.
osg::StateSet* completeTextStateSet(osg::StateSet* current);

/// Where the shadow falls, in the units of the layout. For an outline, the room to leave on each side.
osg::Vec2 backdropShift(const Text& text);

/// How far an outline reaches from the glyphs, in character heights.
inline float outlineWidth(const Text& text) { return std::abs(text.getBackdropHorizontalOffset()); }

/// The mode that draws distance fields and outlines, with the text's values; null if the text has neither.
/// The current one, which may be null, is reused.
osg::ShaderAttribute* updateInkMode(const Text& text, osg::ShaderAttribute* current);

/// An attribute that takes the ink mode's place and does nothing.
const osg::ShaderAttribute& noInkMode();
} // namespace osgText

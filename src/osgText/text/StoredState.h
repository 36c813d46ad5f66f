#pragma once

// The StateSet of a Text in the older file formats, which have no place for the shaders that it draws with.

#include <osgText/Text>

namespace osgText
{

/// Whether it is the one that every Text makes, so that a writer can leave it out.
inline bool hasUsualStateSet(const Text& text)
{
    const osg::ref_ptr<Text> fresh = new Text;
    const osg::StateSet* own = text.getStateSet();
    return own && fresh->getStateSet() && own->getName().empty() && own->compare(*fresh->getStateSet(), true) == 0;
}

/// Makes a StateSet from a file fit for drawing the text. OpenSceneGraph stores the shaders that it made for its own
/// glyph textures, less the defines that they need.
inline void completeStoredStateSet(Text& text)
{
    osg::StateSet* stored = text.getStateSet();
    if (stored && stored->getUniform("glyphTexture") && stored->getAttribute(osg::StateAttribute::PROGRAM))
    {
        stored->removeUniform("glyphTexture");
        stored->removeAttribute(osg::StateAttribute::PROGRAM);
    }
    // This adds whatever the text needs and the StateSet lacks.
    text.setShaderTechnique(text.getShaderTechnique());
}

} // namespace osgText

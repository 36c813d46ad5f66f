#include "osgUtil/view/Interlacer.h"

#include "osgUtil/render/Framebuffers.h"

#include <osg/AlphaFunc>
#include <osg/State>

#include <cstring>

namespace osgUtil
{
namespace
{

bool isRightEyePixel(int x, int y, osg::DisplaySettings::StereoMode mode)
{
    if (mode == osg::DisplaySettings::CHECKERBOARD) return (x + y) % 2 == 0;
    return (mode == osg::DisplaySettings::VERTICAL_INTERLACE ? x : y) % 2 == 0;
}

} // namespace

Interlacer::Interlacer()
{
    leftEye->setFunction(osg::Stencil::EQUAL, 0, 1);
    rightEye->setFunction(osg::Stencil::EQUAL, 1, 1);

    osg::ref_ptr<osg::Vec3Array> corners = new osg::Vec3Array;
    for (int corner = 0; corner < 4; ++corner)
        corners->push_back(osg::Vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0));
    _quad->setDataVariance(DYNAMIC);
    _quad->setUseDisplayList(false);
    _quad->setVertexArray(corners.get());
    _quad->setColorArray(new osg::Vec4Array(1), osg::Array::BIND_OVERALL);
    static_cast<osg::Vec4Array*>(_quad->getColorArray())->front().set(1, 1, 1, 1);
    _quad->setTexCoordArray(0, _coordinates.get(), osg::Array::BIND_PER_VERTEX);
    _quad->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_STRIP, 0, 4));

    _pattern->allocateImage(2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(_pattern.get());
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, osg::Texture::REPEAT);

    osg::ref_ptr<osg::Stencil> mark = new osg::Stencil;
    mark->setFunction(osg::Stencil::ALWAYS, 1, 1);
    mark->setOperation(osg::Stencil::REPLACE, osg::Stencil::REPLACE, osg::Stencil::REPLACE);

    osg::StateSet& stateset = *_quad->getOrCreateStateSet();
    stateset.setTextureAttributeAndModes(0, texture);
    stateset.setAttributeAndModes(mark);
    stateset.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    stateset.setAttribute(new osg::ColorMask(false, false, false, false));
}

void Interlacer::drawPattern(osg::RenderInfo& renderInfo, osg::Viewport& viewport,
                             osg::DisplaySettings::StereoMode mode)
{
    for (int corner = 0; corner < 4; ++corner)
    {
        const int x = corner & 1, y = corner >> 1;
        std::memset(_pattern->data(x, y), isRightEyePixel(x, y, mode) ? 255 : 0, 4);
        (*_coordinates)[corner] =
            osg::Vec2(viewport.x() + x * viewport.width(), viewport.y() + y * viewport.height()) / 2;
    }
    _pattern->dirty();
    _coordinates->dirty();

    osg::State& state = *renderInfo.getState();
    glClearStencil(0);
    clearRectangle(state, viewport.x(), viewport.y(), viewport.width(), viewport.height(), GL_STENCIL_BUFFER_BIT,
                   nullptr);
    _quad->getStateSet()->setAttribute(&viewport);
    state.applyProjectionMatrix(nullptr);
    state.applyModelViewMatrix(static_cast<const osg::RefMatrix*>(nullptr));
    state.apply(_quad->getStateSet());
    _quad->draw(renderInfo);
    state.apply();
}

} // namespace osgUtil

#include <osgUtil/PositionalStateContainer>

#include "osgUtil/render/LeafState.h"

namespace osgUtil
{

PositionalStateContainer::PositionalStateContainer() = default;

PositionalStateContainer::PositionalStateContainer(const PositionalStateContainer& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop)
{}

PositionalStateContainer::~PositionalStateContainer() = default;

void PositionalStateContainer::reset()
{
    _attrList.clear();
    for (auto& unit : _texAttrListMap) unit.second.clear();
}

void PositionalStateContainer::addPositionedAttribute(osg::RefMatrix* matrix, const osg::StateAttribute* attribute)
{
    if (attribute) _attrList.emplace_back(attribute, matrix);
}

void PositionalStateContainer::addPositionedTextureAttribute(unsigned int textureUnit, osg::RefMatrix* matrix,
                                                             const osg::StateAttribute* attribute)
{
    if (attribute) _texAttrListMap[textureUnit].emplace_back(attribute, matrix);
}

void PositionalStateContainer::draw(osg::State& state, RenderLeaf*& previous, const osg::Matrix* postMultMatrix)
{
    if (previous)
    {
        popLeafState(state, previous);
        state.apply();
    }

    // State would skip an attribute that it applied last, though the matrix that places it has changed.
    const auto place = [&](const osg::StateAttribute& attribute, const osg::RefMatrix* matrix) {
        if (postMultMatrix)
            state.applyModelViewMatrix(matrix ? *matrix * *postMultMatrix : *postMultMatrix);
        else
            state.applyModelViewMatrix(matrix);
        attribute.apply(state);
    };
    for (const auto& [attribute, matrix] : _attrList)
    {
        place(*attribute, matrix.get());
        state.setGlobalDefaultAttribute(attribute.get());
        state.haveAppliedAttribute(attribute.get());
    }
    for (const auto& [unit, records] : _texAttrListMap)
        for (const auto& [attribute, matrix] : records)
        {
            if (!state.setActiveTextureUnit(unit)) break;
            place(*attribute, matrix.get());
            state.setGlobalDefaultTextureAttribute(unit, attribute.get());
            state.haveAppliedTextureAttribute(unit, attribute.get());
        }
}

} // namespace osgUtil

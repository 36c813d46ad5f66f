// OPTIMIZE_TEXTURE_SETTINGS.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"

#include <osg/ImageStream>

namespace osgUtil
{

Optimizer::TextureVisitor::TextureVisitor(bool changeAutoUnRef, bool valueAutoUnRef, bool changeClientImageStorage,
                                          bool valueClientImageStorage, bool changeAnisotropy, float valueAnisotropy,
                                          Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, OPTIMIZE_TEXTURE_SETTINGS), _changeAutoUnRef(changeAutoUnRef),
      _valueAutoUnRef(valueAutoUnRef), _changeClientImageStorage(changeClientImageStorage),
      _valueClientImageStorage(valueClientImageStorage), _changeAnisotropy(changeAnisotropy),
      _valueAnisotropy(valueAnisotropy)
{}

void Optimizer::TextureVisitor::apply(osg::Node& node)
{
    if (!isFirstVisit(node)) return;
    if (isLosslessOperationPermissible(&node))
        passes::forEachStateSet(node, [this](osg::StateSet& stateSet) { apply(stateSet); });
    traverse(node);
}

void Optimizer::TextureVisitor::apply(osg::StateSet& stateset)
{
    if (!isOperationPermissibleForObject(&stateset)) return;
    passes::forEachTexture(stateset, [this](osg::Texture& texture) {
        if (isOperationPermissibleForObject(&texture)) apply(texture);
    });
}

void Optimizer::TextureVisitor::apply(osg::Texture& texture)
{
    bool showsStream = false;
    for (unsigned face = 0; face < texture.getNumImages(); ++face)
        showsStream |= dynamic_cast<const osg::ImageStream*>(texture.getImage(face)) != nullptr;

    if (_changeAutoUnRef && !showsStream) texture.setUnRefImageDataAfterApply(_valueAutoUnRef);
    if (_changeClientImageStorage) texture.setClientStorageHint(_valueClientImageStorage);
    if (_changeAnisotropy) texture.setMaxAnisotropy(_valueAnisotropy);
}

} // namespace osgUtil

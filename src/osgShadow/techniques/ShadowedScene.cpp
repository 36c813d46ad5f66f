#include <osgShadow/ShadowedScene>

namespace osgShadow
{
ShadowedScene::ShadowedScene(ShadowTechnique* technique) : _shadowSettings(new ShadowSettings)
{
    setNumChildrenRequiringUpdateTraversal(1);
    setShadowTechnique(technique);
}

ShadowedScene::ShadowedScene(const ShadowedScene& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _shadowSettings(static_cast<ShadowSettings*>(copyop(other._shadowSettings.get())))
{
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + 1);
    if (other._shadowTechnique) setShadowTechnique(osg::clone(other._shadowTechnique.get(), copyop));
}

ShadowedScene::~ShadowedScene() { dismissTechnique(); }

void ShadowedScene::traverse(osg::NodeVisitor& visitor)
{
    // A technique that has since been given to another scene would draw that one's children.
    if (_shadowTechnique && _shadowTechnique->getShadowedScene() == this)
        _shadowTechnique->traverse(visitor);
    else
        osg::Group::traverse(visitor);
}

void ShadowedScene::setShadowSettings(ShadowSettings* settings) { _shadowSettings = settings; }

void ShadowedScene::dismissTechnique()
{
    if (!_shadowTechnique || _shadowTechnique->getShadowedScene() != this) return;
    _shadowTechnique->cleanSceneGraph();
    _shadowTechnique->setShadowedScene(nullptr);
}

void ShadowedScene::setShadowTechnique(ShadowTechnique* technique)
{
    if (technique == _shadowTechnique && (!technique || technique->getShadowedScene() == this)) return;
    dismissTechnique();
    _shadowTechnique = technique;
    if (technique) technique->setShadowedScene(this);
    dirty();
}

void ShadowedScene::cleanSceneGraph()
{
    if (_shadowTechnique) _shadowTechnique->cleanSceneGraph();
}

void ShadowedScene::dirty()
{
    if (_shadowTechnique) _shadowTechnique->dirty();
}

void ShadowedScene::setReceivesShadowTraversalMask(unsigned int mask)
{
    if (_shadowSettings) _shadowSettings->setReceivesShadowTraversalMask(mask);
}

unsigned int ShadowedScene::getReceivesShadowTraversalMask() const
{
    return _shadowSettings ? _shadowSettings->getReceivesShadowTraversalMask() : ~0u;
}

void ShadowedScene::setCastsShadowTraversalMask(unsigned int mask)
{
    if (_shadowSettings) _shadowSettings->setCastsShadowTraversalMask(mask);
}

unsigned int ShadowedScene::getCastsShadowTraversalMask() const
{
    return _shadowSettings ? _shadowSettings->getCastsShadowTraversalMask() : ~0u;
}

void ShadowedScene::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::resizeGLObjectBuffers(_shadowTechnique, maxSize);
    osg::Group::resizeGLObjectBuffers(maxSize);
}

void ShadowedScene::releaseGLObjects(osg::State* state) const
{
    osg::releaseGLObjects(_shadowTechnique, state);
    osg::Group::releaseGLObjects(state);
}
} // namespace osgShadow

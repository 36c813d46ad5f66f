// Which pass may touch which object.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"

namespace osgUtil
{

void Optimizer::setPermissibleOptimizationsForObject(const osg::Object* object, unsigned int options)
{
    _permissibleOptimizationsMap[object] = options;
}

unsigned int Optimizer::getPermissibleOptimizationsForObject(const osg::Object* object) const
{
    const auto entry = _permissibleOptimizationsMap.find(object);
    return entry == _permissibleOptimizationsMap.end() ? ~0u : entry->second;
}

bool Optimizer::isOperationPermissibleForObjectImplementation(const osg::StateSet* object, unsigned int option) const
{
    return getPermissibleOptimizationsForObject(object) & option;
}

bool Optimizer::isOperationPermissibleForObjectImplementation(const osg::StateAttribute* object,
                                                              unsigned int option) const
{
    return getPermissibleOptimizationsForObject(object) & option;
}

bool Optimizer::isOperationPermissibleForObjectImplementation(const osg::Drawable* object, unsigned int option) const
{
    const bool dissolves = option & (REMOVE_REDUNDANT_NODES | MERGE_GEOMETRY);
    if (dissolves && (passes::hasUserData(*object) || passes::hasCallbacks(*object))) return false;
    return getPermissibleOptimizationsForObject(object) & option;
}

bool Optimizer::isOperationPermissibleForObjectImplementation(const osg::Node* object, unsigned int option) const
{
    const bool dissolves = option & (COMBINE_ADJACENT_LODS | FLATTEN_STATIC_TRANSFORMS | REMOVE_REDUNDANT_NODES);
    if (dissolves && (passes::hasUserData(*object) || passes::affectsTraversal(*object))) return false;
    return getPermissibleOptimizationsForObject(object) & option;
}

// The same three steps for each kind of object: a visitor asks its Optimizer, which asks its callback, which by default
// asks the built-in rule.
#define OSGUTIL_DEFINE_PERMISSION_QUERIES(Kind)                                                                        \
    bool BaseOptimizerVisitor::isOperationPermissibleForObject(const Kind* object) const                               \
    {                                                                                                                  \
        return !_optimizer || _optimizer->isOperationPermissibleForObject(object, _operationType);                     \
    }                                                                                                                  \
    bool Optimizer::isOperationPermissibleForObject(const Kind* object, unsigned int option) const                     \
    {                                                                                                                  \
        const auto* judge = getIsOperationPermissibleForObjectCallback();                                              \
        return judge ? judge->isOperationPermissibleForObjectImplementation(this, object, option)                      \
                     : isOperationPermissibleForObjectImplementation(object, option);                                  \
    }                                                                                                                  \
    bool Optimizer::IsOperationPermissibleForObjectCallback::isOperationPermissibleForObjectImplementation(            \
        const Optimizer* asking, const Kind* object, unsigned int option) const                                        \
    {                                                                                                                  \
        return asking->isOperationPermissibleForObjectImplementation(object, option);                                  \
    }

OSGUTIL_DEFINE_PERMISSION_QUERIES(osg::StateSet)
OSGUTIL_DEFINE_PERMISSION_QUERIES(osg::StateAttribute)
OSGUTIL_DEFINE_PERMISSION_QUERIES(osg::Drawable)
OSGUTIL_DEFINE_PERMISSION_QUERIES(osg::Node)
#undef OSGUTIL_DEFINE_PERMISSION_QUERIES

bool BaseOptimizerVisitor::isLosslessOperationPermissible(const osg::Node* object) const
{
    if (!_optimizer) return true;
    if (const osg::Drawable* drawable = object->asDrawable()) return isOperationPermissibleForObject(drawable);
    if (_optimizer->getIsOperationPermissibleForObjectCallback()) return isOperationPermissibleForObject(object);
    return _optimizer->getPermissibleOptimizationsForObject(object) & _operationType;
}

} // namespace osgUtil

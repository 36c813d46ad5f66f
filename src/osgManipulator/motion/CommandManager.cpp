#include <osgManipulator/CommandManager>

namespace osgManipulator
{
CommandManager::CommandManager() = default;

CommandManager::~CommandManager() = default;

bool CommandManager::connect(Dragger& dragger, Selection& selection)
{
    dragger.addTransformUpdating(&selection);
    return true;
}

bool CommandManager::connect(Dragger& dragger, Constraint& constraint)
{
    dragger.addConstraint(&constraint);
    return true;
}

bool CommandManager::disconnect(Dragger& dragger)
{
    dragger.getDraggerCallbacks() = {};
    dragger.getConstraints() = {};
    return true;
}

CommandManager::Selections CommandManager::getConnectedSelections(Dragger& dragger)
{
    Selections moved;
    for (const osg::ref_ptr<DraggerCallback>& callback : dragger.getDraggerCallbacks())
        if (auto* mover = dynamic_cast<DraggerTransformCallback*>(callback.get()); mover && mover->getTransform())
            moved.emplace_back(mover->getTransform());
    return moved;
}
} // namespace osgManipulator

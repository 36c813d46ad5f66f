#pragma once

#include <osg/Callback>

namespace osg::nodes
{

/// What the head of a chain is after a callback has been added to its end.
template<class Head> Head* chainWith(Head* head, Head* added)
{
    if (!head) return added;
    head->addNestedCallback(added);
    return head;
}

/// What the head of a chain is after a callback has been taken out of it.
template<class Head> ref_ptr<Head> chainWithout(Head* head, Head* removed)
{
    if (!head || !removed) return head;
    if (head != removed)
    {
        head->removeNestedCallback(removed);
        return head;
    }
    ref_ptr<Head> rest = dynamic_cast<Head*>(head->getNestedCallback());
    head->setNestedCallback(nullptr);
    return rest;
}

} // namespace osg::nodes

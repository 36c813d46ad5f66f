#include <osg/OperationThread>

#include <mutex>

namespace osg
{

OperationQueue::OperationQueue() : _operationsBlock(new RefBlock), _currentOperationIterator(_operations.end()) {}
OperationQueue::~OperationQueue() = default;

bool OperationQueue::empty() { return getNumOperationsInQueue() == 0; }

unsigned int OperationQueue::getNumOperationsInQueue()
{
    const std::lock_guard lock(_operationsMutex);
    return static_cast<unsigned int>(_operations.size());
}

/// Moves past the current operation and returns it. At the end of the list, starts again or returns null.
ref_ptr<Operation> OperationQueue::advance(bool wrap)
{
    const std::lock_guard lock(_operationsMutex);
    auto& current = _currentOperationIterator;
    if (wrap && current == _operations.end()) current = _operations.begin();

    ref_ptr<Operation> operation;
    if (current != _operations.end())
    {
        operation = *current;
        current = operation->getKeep() ? std::next(current) : _operations.erase(current);
    }
    _operationsBlock->set(!_operations.empty());
    return operation;
}

ref_ptr<Operation> OperationQueue::getNextOperation(bool blockIfEmpty)
{
    if (blockIfEmpty) _operationsBlock->block();
    return advance(true);
}

void OperationQueue::runOperations(Object* callingObject)
{
    for (ref_ptr<Operation> operation = advance(true); operation; operation = advance(false))
        (*operation)(callingObject);
}

void OperationQueue::add(Operation* operation)
{
    if (!operation) return;
    const std::lock_guard lock(_operationsMutex);
    _operations.emplace_back(operation);
    _operationsBlock->release();
}

template<class Predicate> void OperationQueue::removeMatching(Predicate matches)
{
    // They are deleted after the lock has gone, since a destructor may use the queue.
    Operations removed;
    const std::lock_guard lock(_operationsMutex);
    for (auto next = _operations.begin(); next != _operations.end();)
    {
        const auto candidate = next++;
        if (!matches(**candidate)) continue;
        if (candidate == _currentOperationIterator) _currentOperationIterator = next;
        removed.splice(removed.end(), _operations, candidate);
    }
    _operationsBlock->set(!_operations.empty());
}

void OperationQueue::remove(Operation* operation)
{
    removeMatching([&](const Operation& queued) { return &queued == operation; });
}

void OperationQueue::remove(const std::string& name)
{
    removeMatching([&](const Operation& queued) { return queued.getName() == name; });
}

void OperationQueue::removeAllOperations()
{
    removeMatching([](const Operation&) { return true; });
}

void OperationQueue::releaseAllOperations()
{
    std::unique_lock lock(_operationsMutex);
    const Operations queued = _operations;
    lock.unlock();
    for (const ref_ptr<Operation>& operation : queued) operation->release();
}

void OperationQueue::releaseOperationsBlock() { _operationsBlock->release(); }

void OperationQueue::addOperationThread(OperationThread* thread)
{
    const std::lock_guard lock(_operationsMutex);
    _operationThreads.insert(thread);
}

void OperationQueue::removeOperationThread(OperationThread* thread)
{
    const std::lock_guard lock(_operationsMutex);
    _operationThreads.erase(thread);
}

} // namespace osg

# cython: language_level=3, boundscheck=False, wraparound=False, auto_pickle=False
"""The twin of trellis.py and python_core.py, which explain the algorithm.

Most calls want a few results from a small tree, so the set-up is compiled as well as the search.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongLong
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

cdef enum:
    ROOT = -1
    ABSENT = -2
    NONE = -1  # ends a linked list

cdef int64_t MAX_SCORE = (<int64_t>1) << 61
cdef int64_t UNREACHABLE = -2 * MAX_SCORE
cdef object from_bytes = int.from_bytes


cdef struct Node:
    int64_t weight, length
    int head, first_child, next_sibling
    int column, next_member
    bint required


cdef struct Column:
    int64_t weight, length
    int parent, first_member
    int end  # the position after its subtree
    int first_jump, next_jump  # the jumps into the position after it, outermost first


cdef struct Link:  # the kept columns of a partial path; paths share their tails
    int column
    Py_ssize_t rest


cdef struct Entry:  # a partial path on the frontier
    int64_t score, age
    Py_ssize_t room, kept
    int position


cdef inline bint precedes(Entry* first, Entry* second) noexcept:
    return first.score > second.score or (first.score == second.score and first.age > second.age)


cdef void* resize(void* block, Py_ssize_t count, size_t size) except NULL:
    cdef void* resized = NULL
    if <size_t>count <= (<size_t>-1) // size:
        resized = PyMem_Realloc(block, count * size)
    if resized == NULL:
        raise MemoryError
    return resized


@cython.final
cdef class Search:
    cdef Node* nodes
    cdef Column* columns
    cdef int64_t* table  # [position * width + length]
    cdef Entry* frontier  # a binary heap
    cdef Link* links
    cdef unsigned char* bits
    cdef int node_count, column_count
    cdef Py_ssize_t width, frontier_size, frontier_capacity, link_count, link_capacity
    cdef int64_t total_length, age

    def __cinit__(self, tree):
        self.build_columns(self.read_nodes(tree))

    def __dealloc__(self):
        PyMem_Free(self.nodes)
        PyMem_Free(self.columns)
        PyMem_Free(self.table)
        PyMem_Free(self.frontier)
        PyMem_Free(self.links)
        PyMem_Free(self.bits)

    def __iter__(self):
        return self

    def __next__(self):
        if self.frontier_size == 0:
            raise StopIteration
        cdef Entry entry = self.pop()
        return entry.score, self.kept_nodes(self.complete(entry, True))

    cdef int read_nodes(self, tree) except -1:
        """Copy and check the tree; return its root."""
        heads, weights, lengths, required = tree
        cdef int size = len(heads), root = NONE, roots = 0, index
        cdef int64_t weight_sum = 0, length_sum = 0
        cdef Node* node
        if len(weights) != size or len(lengths) != size or len(required) != size:
            raise ValueError("a tree needs a head, a weight, a length and a flag for each node")
        self.node_count = size
        self.nodes = <Node*>resize(NULL, size + 1, sizeof(Node))
        self.columns = <Column*>resize(NULL, size + 1, sizeof(Column))
        self.bits = <unsigned char*>resize(NULL, size // 8 + 1, 1)
        for index in range(size):
            self.nodes[index].first_child = NONE
        for index in range(size - 1, -1, -1):
            node = &self.nodes[index]
            with cython.boundscheck(True):
                node.head, node.required = heads[index], required[index]
                # Unlike a cast, this refuses a float.
                node.weight = PyLong_AsLongLong(weights[index])
                node.length = PyLong_AsLongLong(lengths[index])
            node.next_sibling = NONE
            if not ABSENT <= node.head < size:
                raise ValueError("a head is out of range")
            if node.length < 0:
                raise ValueError("a length is negative")
            if (
                not weight_sum - MAX_SCORE < node.weight < MAX_SCORE - weight_sum
                or node.length >= MAX_SCORE - length_sum
            ):
                raise OverflowError("the weights or lengths are too large")
            weight_sum += max(node.weight, -node.weight)
            length_sum += node.length
            if node.head == ROOT:
                root, roots = index, roots + 1
            elif node.head != ABSENT:
                node.next_sibling = self.nodes[node.head].first_child
                self.nodes[node.head].first_child = index
        if roots != 1:
            raise ValueError("a tree needs exactly one root")
        return root

    cdef int after(self, int index) noexcept:
        """The next node in preorder, or NONE."""
        if self.nodes[index].first_child != NONE:
            return self.nodes[index].first_child
        while index >= 0 and self.nodes[index].next_sibling == NONE:
            index = self.nodes[index].head
        return self.nodes[index].next_sibling if index >= 0 else NONE

    cdef int build_columns(self, int root) except -1:
        cdef int index = root, reached = 0, top, number
        cdef Node* node
        cdef Column* column
        while index != NONE:
            node = &self.nodes[index]
            number = ROOT if index == root else self.nodes[node.head].column
            if index == root or not node.required:
                self.columns[self.column_count] = Column(
                    0, 0, number, NONE, self.column_count + 1, NONE, NONE
                )
                number = self.column_count
                self.column_count += 1
            column = &self.columns[number]
            column.weight += node.weight
            column.length += node.length
            self.total_length += node.length
            node.column = number
            node.next_member = column.first_member
            column.first_member = index
            reached += 1
            index = self.after(index)

        for top in range(self.node_count):
            index = top if self.nodes[top].head == ABSENT else NONE
            while index != NONE:
                reached += 1
                index = self.after(index)
        if reached != self.node_count:
            raise ValueError("the heads form a cycle")

        for number in range(self.column_count - 1, 0, -1):
            column = &self.columns[number]
            self.columns[column.parent].end = max(self.columns[column.parent].end, column.end)
            column.next_jump = self.columns[column.end - 1].first_jump
            self.columns[column.end - 1].first_jump = number
        return 0

    cdef int forward(self, Py_ssize_t longest, bint exact) except -1:
        """A cell is the best path of exactly its length, or of at most its length."""
        cdef Py_ssize_t width = longest + 1, length
        cdef int number, jump
        cdef int64_t* row
        cdef int64_t* before
        cdef Column column
        self.width = width
        self.table = <int64_t*>resize(NULL, width, (self.column_count + 1) * sizeof(int64_t))
        for length in range(width):
            self.table[length] = UNREACHABLE if exact and length else 0
        for number in range(self.column_count):
            column = self.columns[number]
            before = self.table + number * width
            row = before + width
            for length in range(min(column.length, width)):
                row[length] = UNREACHABLE
            for length in range(min(column.length, width), width):
                row[length] = before[length - column.length] + column.weight
            jump = column.first_jump
            while jump != NONE:
                before = self.table + jump * width
                for length in range(width):
                    row[length] = max(row[length], before[length])
                jump = self.columns[jump].next_jump
        return 0

    cdef inline int64_t best(self, int position, Py_ssize_t room) noexcept:
        return self.table[position * self.width + room] if room >= 0 else UNREACHABLE

    cdef Py_ssize_t complete(self, Entry entry, bint branch) except -2:
        """Follow the best arcs to the start; if ``branch``, put the others on the frontier."""
        cdef int position = entry.position, jump, taken
        cdef Py_ssize_t room = entry.room, kept = entry.kept, rest
        cdef int64_t suffix, score
        cdef Column* column
        while position:
            column = &self.columns[position - 1]
            suffix = entry.score - self.best(position, room)
            taken = NONE
            jump = column.first_jump
            while jump != NONE:
                if self.best(jump, room) > -MAX_SCORE:
                    score = suffix + self.best(jump, room)
                    if score == entry.score and taken == NONE:
                        taken = jump
                    elif branch:
                        self.push(score, jump, room, kept)
                jump = self.columns[jump].next_jump
            rest = room - column.length
            if taken == NONE:
                position, room, kept = position - 1, rest, self.link(position - 1, kept)
                continue
            if branch and self.best(position - 1, rest) > -MAX_SCORE:
                score = suffix + column.weight + self.best(position - 1, rest)
                self.push(score, position - 1, rest, self.link(position - 1, kept))
            position = taken
        return kept

    cdef inline Py_ssize_t link(self, int column, Py_ssize_t rest) except -1:
        if self.link_count == self.link_capacity:
            self.links = <Link*>resize(self.links, 2 * self.link_capacity + 64, sizeof(Link))
            self.link_capacity = 2 * self.link_capacity + 64
        self.links[self.link_count] = Link(column, rest)
        self.link_count += 1
        return self.link_count - 1

    cdef int push(self, int64_t score, int position, Py_ssize_t room, Py_ssize_t kept) except -1:
        cdef Entry entry = Entry(score, self.age, room, kept, position)
        cdef Py_ssize_t slot = self.frontier_size
        if slot == self.frontier_capacity:
            self.frontier = <Entry*>resize(self.frontier, 2 * slot + 64, sizeof(Entry))
            self.frontier_capacity = 2 * slot + 64
        while slot and precedes(&entry, &self.frontier[(slot - 1) >> 1]):
            self.frontier[slot] = self.frontier[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        self.frontier[slot] = entry
        self.frontier_size += 1
        self.age += 1
        return 0

    cdef Entry pop(self) noexcept:
        self.frontier_size -= 1
        cdef Entry* heap = self.frontier
        cdef Entry first = heap[0], last = heap[self.frontier_size]
        cdef Py_ssize_t slot = 0, child = 1
        while child < self.frontier_size:
            if child + 1 < self.frontier_size and precedes(&heap[child + 1], &heap[child]):
                child += 1
            if not precedes(&heap[child], &last):
                break
            heap[slot] = heap[child]
            slot, child = child, 2 * child + 1
        heap[slot] = last
        return first

    cdef object kept_nodes(self, Py_ssize_t kept):
        cdef Py_ssize_t size = self.node_count // 8 + 1, byte
        cdef uint64_t small = 0
        cdef int member
        memset(self.bits, 0, size)
        while kept != NONE:
            member = self.columns[self.links[kept].column].first_member
            while member != NONE:
                self.bits[member >> 3] |= 1 << (member & 7)
                member = self.nodes[member].next_member
            kept = self.links[kept].rest
        if size > 8:
            return from_bytes(PyBytes_FromStringAndSize(<char*>self.bits, size), "little")
        for byte in range(size):
            small |= (<uint64_t>self.bits[byte]) << (8 * byte)
        return small


def n_best(tree, budget):
    """Score and kept nodes of each compression no longer than the budget, lazily, best first."""
    cdef Search search = Search(tree)
    cdef int number
    if budget is None or budget >= search.total_length:
        for number in range(search.column_count):
            search.columns[number].length = 0
        budget = 0
    if budget >= 0:
        search.forward(budget, False)
        if search.best(search.column_count, budget) > -MAX_SCORE:
            search.push(search.best(search.column_count, budget), search.column_count, budget, NONE)
    return search


def best_by_length(tree, budget):
    """Length, score and kept nodes of the best compression of each length, shortest first."""
    cdef Search search = Search(tree)
    cdef Py_ssize_t length
    cdef int end = search.column_count
    cdef Entry entry
    longest = search.total_length if budget is None else min(budget, search.total_length)
    found = []
    if longest >= 0:
        search.forward(longest, True)
        for length in range(search.width):
            entry = Entry(search.best(end, length), 0, length, NONE, end)
            if entry.score > -MAX_SCORE:
                kept = search.kept_nodes(search.complete(entry, False))
                found.append((length, entry.score, kept))
                search.link_count = 0
    return found

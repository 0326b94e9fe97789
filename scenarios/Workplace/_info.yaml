title: At work
description: Pay, hours and ownership, between people who must go on working together afterwards.

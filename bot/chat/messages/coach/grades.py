"""A PR in words."""

from bot.model.performance import Grade

GRADES = {
    Grade.WORLD_CLASS: "World class",
    Grade.EXPERT: "Expert",
    Grade.ADVANCED: "Advanced",
    Grade.INTERMEDIATE: "Intermediate",
    Grade.CASUAL: "Casual",
    Grade.BEGINNER: "Beginner",
}
PR_MEANING = "PR measures how much a player's mistakes cost: lower is better, and 0 is perfect."
